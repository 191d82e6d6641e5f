// The learner presses Pay, and each message then waits on the wire to be cut or let through.
import type { JSX } from "preact";
import { text } from "#messages/stage";
import { useAbandonedFocus } from "../../../ui/focus";
import { Icon } from "../../../ui/Icon";
import { Stage } from "../stage/Stage";
import { useReveal } from "../stage/use-reveal";
import { paymentsWorld } from "../stage/worlds";
import { useLabBeats } from "./lab-beats";
import type { SceneProps } from "./scene";

export function Scene({ attempt, turn, onShown }: SceneProps): JSX.Element {
  const { moves } = attempt;
  const world = paymentsWorld();
  const beats = useLabBeats(attempt, turn, world);
  const shown = useReveal(beats, { onShown, resumes: true });
  const make = (move: string) => (): void => attempt.play([...moves, move]);
  const payButton = useAbandonedFocus<HTMLButtonElement>(moves.length === 0);

  const pay = moves.length === 0 && (
    <button
      ref={payButton}
      type="button"
      class="button primary"
      data-move="pay"
      onClick={make("pay")}
    >
      {text().pay}
    </button>
  );
  return (
    <Stage
      world={world}
      beats={beats}
      shown={shown}
      cents={turn.figures.believedCents}
      phoneButton={pay}
      prompt={<Scissors onCut={make("cut")} onPass={make("pass")} />}
    />
  );
}

function Scissors({ onCut, onPass }: { onCut(): void; onPass(): void }): JSX.Element {
  const first = useAbandonedFocus<HTMLButtonElement>(true);
  return (
    <>
      <button ref={first} type="button" class="button cut" data-move="cut" onClick={onCut}>
        <Icon name="scissors" />
        {text().cut}
      </button>
      <button type="button" class="button" data-move="pass" onClick={onPass}>
        {text().pass}
      </button>
    </>
  );
}
