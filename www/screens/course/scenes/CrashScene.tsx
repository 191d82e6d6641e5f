// The learner pulls the plug between two lines, and the run plays beside the code.
import type { JSX } from "preact";
import { text } from "#messages/stage";
import { Icon } from "../../../ui/Icon";
import { Listing } from "../controls/Listing";
import type { Beat } from "../stage/beats";
import { Stage } from "../stage/Stage";
import { useReveal } from "../stage/use-reveal";
import { worldOf } from "../stage/worlds";
import { useLabBeats } from "./lab-beats";
import type { SceneProps } from "./scene";

const SPEED = 1.25;

export function Scene({ attempt, turn, onShown }: SceneProps): JSX.Element {
  const { round, moves, words } = attempt;
  const world = worldOf(round.lab, []);
  const beats = useLabBeats(attempt, turn, world);
  const shown = useReveal(beats, { onShown, speed: SPEED, story: moves.join() });
  const running = shown < beats.length ? markOf(beats[shown - 1]) : undefined;

  const gap = (site: string): JSX.Element | undefined => {
    const fault = round.controls?.faults?.find((one) => one.split(".")[1] === site);
    return fault ? (
      <button
        type="button"
        class="plug"
        data-move={fault}
        aria-label={`${text().pullPlug}: ${words.labels[fault]}`}
        aria-pressed={moves[0] === fault}
        onClick={() => attempt.play([fault])}
      >
        <Icon name="bolt" />
        {text().pullPlug}
      </button>
    ) : undefined;
  };
  return (
    <div class="beside crash" data-played={moves.length > 0 || undefined}>
      <div class="card code-side">
        <Listing
          listing={round.listing ?? ""}
          gap={gap}
          isLit={(marks) => running !== undefined && marks.includes(running)}
        />
      </div>
      <Stage
        world={world}
        beats={beats}
        shown={shown}
        cents={turn.figures.believedCents || undefined}
        hasKeys={round.lab === "payments"}
      />
    </div>
  );
}

/** Which line of a listing is running: the one marked with the type of the latest fact. */
function markOf(beat: Beat | undefined): string | undefined {
  const fact = beat?.fact;
  const isReplay =
    fact?.type === "answered" && "answer" in fact && (fact.answer.replayed || !fact.answer.receipt);
  return isReplay ? "replay" : fact?.type;
}
