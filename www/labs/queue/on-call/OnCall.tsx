// The learner answers the alarm. Each move is a setting, so the whole incident is still one run.
import { text } from "#messages/on-call";
import "./on-call.css";
import type { ComponentChildren, JSX } from "preact";
import { type Cause, freshSeed, type Move, resolve } from "#core";
import { Transport } from "../../../lab-kit/controls/Transport";
import { useCue } from "../../../lab-kit/cue";
import { type FigureSpec, Figures } from "../../../lab-kit/Figures";
import { flowTimeline } from "../../../lab-kit/flow/Flow";
import type { Session, Tab } from "../../../lab-kit/page";
import { usePlayback } from "../../../lab-kit/playback";
import { runSide } from "../../../lab-kit/runs";
import { Caption, Results } from "../../../lab-kit/SideBySide";
import { useJob } from "../../../platform/core/use-job";
import { editQuery, href, keyword, navigate, route } from "../../../platform/route";
import { reducedMotion } from "../../../ui/appearance";
import { Icon } from "../../../ui/Icon";
import { Prose } from "../../../ui/Prose";
import type { QueueRun } from "../picture";
import { Scene } from "../Scene";
import type { QueueLab } from "../types";
import { DeadLetters } from "./DeadLetters";

/** Each cause, and the move that mends it. */
const CAUSES = [
  ["schema", "fix-schema"],
  ["dependency", "fix-dependency"],
  ["corrupt", "fix-data"],
  ["bug", "fix-bug"],
] as const satisfies [Cause, Move][];

const MOVES_MAX = 3;
/** How much of the quiet before a move is played. */
const LEAD_IN_US = 300_000;
const FIGURES: FigureSpec<QueueLab>[] = [
  { metric: "dead", tone: "fault", lead: true },
  { metric: "done", tone: "good" },
  { metric: "redriven", tone: "retry" },
  { metric: "deliveries", tone: "muted" },
];

export const onCallView: Tab = {
  name: "on-call",
  label: () => text().tab,
  heading: () => text().heading,
  standalone: true,
  keys: ["moves"],
  Component: OnCall,
};

function incident(seed: number, moves: string[]): string {
  const query = new URLSearchParams({
    preset: "early-redrive",
    cause: "mystery",
    seed: String(seed),
    "move-1": "ignore",
  });
  for (const [index, move] of moves.entries()) query.set(`move-${index + 1}`, move);
  return String(query);
}

function OnCall({ session: { page, link } }: { session: Session }): JSX.Element {
  const { query, visit } = route.value;
  const moves = (keyword(query, "moves") ?? "").split(",").filter(Boolean);
  const wanted = incident(link.seed, moves);
  const job = useJob(`${visit} ${wanted}`, async (options) => {
    const run: QueueRun = await runSide(
      page.name,
      "a",
      resolve(page.name, wanted, false).a,
      options,
    );
    return { ...run, visit };
  });
  const run = job.value;
  const cue = useCue(undefined, (playback) => {
    if (reducedMotion.peek()) return playback.scrub(1);
    playback.seek((run?.detail.rounds.at(-1)?.atUs ?? LEAD_IN_US) - LEAD_IN_US);
    playback.play();
  });
  const playback = usePlayback(
    run,
    ({ endUs }) => ({ ...flowTimeline(endUs), lengthMs: endUs / 1e3 }),
    cue,
  );
  const finished = playback.finished.value && job.fresh;
  // A link can list moves that were never made, because the incident was already over.
  const made = run?.detail.rounds.map(({ action }) => action) ?? [];
  const solved = finished && run?.detail.rounds.at(-1)?.outcome === "solved";
  const restart = (seed: number): string =>
    href(page.name, new URLSearchParams({ view: "on-call", seed: String(seed) }));

  return (
    <>
      <Results job={job}>
        {run && (
          <div class="sides">
            <section class="side card stack" data-side="a" aria-label={page.text().title}>
              <Figures page={page} figures={FIGURES} run={run} time={playback.time} />
              <Scene run={run} time={playback.time} endUs={playback.endUs.value} />
            </section>
            <section class="side card stack on-call" aria-label={text().tab}>
              <DeadLetters key={link.seed} run={run} time={playback.time} solved={solved} />
              <Moves
                left={MOVES_MAX - made.length}
                enabled={finished && !solved && made.length < MOVES_MAX}
                onMove={(move) => editQuery({ moves: [...made, move].join(), t: null })}
              />
            </section>
          </div>
        )}
      </Results>
      <Caption>
        {run && (
          <Prose
            text={finished ? outcome(run) : moves.length > 0 ? text().redriving : text().watching}
          />
        )}
      </Caption>
      <div class="control-bar card">
        <Transport playback={playback} />
        <div class="row bar-actions">
          <button
            type="button"
            class="button"
            disabled={moves.length === 0}
            onClick={() => navigate(`${restart(link.seed)}&t=end`)}
          >
            {text().again}
          </button>
          <button
            type="button"
            class={solved ? "button primary" : "button"}
            onClick={() => navigate(restart(freshSeed()))}
          >
            <Icon name="dice" />
            {text().another}
          </button>
        </div>
      </div>
    </>
  );
}

function Moves({
  left,
  enabled,
  onMove,
}: {
  left: number;
  enabled: boolean;
  onMove(move: Move): void;
}): JSX.Element {
  // A button that is really disabled drops the keyboard's focus, and each move disables them all.
  const button = (move: Move, label: ComponentChildren): JSX.Element => (
    <button
      key={move}
      type="button"
      class="button"
      aria-disabled={!enabled}
      onClick={() => enabled && onMove(move)}
    >
      {label}
    </button>
  );
  return (
    <fieldset class="moves">
      <legend>{text().diagnose({ left })}</legend>
      {CAUSES.map(([cause, move]) =>
        button(
          move,
          <>
            {text().causes[cause].name}
            <small>{text().causes[cause].fix}</small>
          </>,
        ),
      )}
      {button("redrive", text().justRedrive)}
    </fieldset>
  );
}

function outcome({ detail: { rounds, cause } }: QueueRun): string {
  const last = rounds.at(-1);
  if (!last) return text().brief;
  // The core has drawn one of the four by now.
  const { evidence } = text().causes[cause as Exclude<Cause, "mystery">];
  if (last.outcome === "solved") return `${text().solved({ moves: rounds.length })} ${evidence}`;
  const result = `${text().cameBack({ count: last.cameBack, of: last.redriven })} ${text().setbacks[last.outcome]}`;
  return rounds.length < MOVES_MAX ? result : `${result} ${text().outOfMoves} ${evidence}`;
}
