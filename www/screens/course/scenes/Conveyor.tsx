// A few messages, each in its place at one instant: the queue, the consumer, done or the DLQ.
import "./conveyor.css";
import type { ReadonlySignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Place, QueueDetail, Report, Whereabouts } from "#core";
import { text } from "#messages/stage";
import { stateAt } from "../../../lab-kit/flow/motion";
import { figureAt } from "../../../lab-kit/runs";
import { Icon } from "../../../ui/Icon";
import type { Tone } from "../../../ui/tones";
import { Figure } from "../controls/Figure";
import type { Attempt } from "../level/attempt";

type Zone = "queue" | "consumer" | "done" | "dead";

const ZONES: Record<Place, Zone> = {
  ready: "queue",
  backoff: "queue",
  consumer: "consumer",
  unanswered: "consumer",
  done: "done",
  dead: "dead",
  lost: "dead",
};
const UNSENT: Whereabouts = {
  atUs: 0,
  place: "ready",
  consumer: 0,
  receives: 0,
  processed: 0,
  failing: false,
};

/** In hundredths of the picture. The head of the queue is on the right, above the consumer. */
function spot(zone: Zone, rank: number): [left: number, top: number] {
  if (zone === "queue") return [92 - 12 * rank, 17.5];
  if (zone === "consumer") return [50 - 12 * rank, 45];
  return [(zone === "done" ? 7.5 : 58.5) + 11.3 * (rank % 4), rank < 4 ? 75 : 90.5];
}

function toneOf({ place, failing, processed }: Whereabouts): Tone {
  if (place === "lost" || processed > 1) return "bad";
  if (place === "done") return "good";
  return place === "dead" || failing ? "fault" : "request";
}

interface ConveyorProps {
  attempt: Attempt;
  report: Report;
  time: ReadonlySignal<number>;
  /** Makes each message a button. */
  onPick?: ((order: number) => void) | undefined;
}

export function Conveyor({ attempt, report, time, onPick }: ConveyorProps): JSX.Element {
  const { messages } = report.detail as QueueDetail;
  const states = messages.map(({ history }) => stateAt(history, time.value) ?? UNSENT);
  const hasDlq = new URLSearchParams(attempt.round.settings).get("dlq") !== "off";
  const deliveries = figureAt(report, "deliveries", time.value) ?? 0;
  const { zones, places } = text();
  const Token = onPick ? "button" : "span";

  return (
    <div class="card conveyor">
      <div class="conveyor-frame">
        {(["queue", "consumer", "done", "dead"] as const).map(
          (zone) =>
            (zone !== "dead" || hasDlq) && (
              <h2 key={zone} data-zone={zone}>
                {zones[zone]} <small>{attempt.words.labels[`zone-${zone}`]}</small>
              </h2>
            ),
        )}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <path d={`M92 28V43H72M28 50H25V60${hasDlq ? "M72 50H75V60" : ""}`} />
        </svg>
        <Figure
          metric="deliveries"
          value={deliveries}
          tone="request"
          label={text().deliveries({ count: deliveries })}
        />
        {states.map((state, index) => {
          const zone = ZONES[state.place];
          const rank = states.slice(0, index).filter(({ place }) => ZONES[place] === zone).length;
          const [left, top] = spot(zone, rank);
          const { payload, repair } = messages[index] ?? {};
          const isSpoiled = payload?.bad && !(repair && repair.atUs <= time.value);
          const tries = state.receives > 1 && text().tries({ count: state.receives });
          const note =
            state.place === "lost" ? places.lost : state.processed > 1 ? text().doneTwice : tries;
          return (
            <Token
              key={index}
              class="letter-token"
              style={{ left: `${left}%`, top: `${top}%` }}
              data-tone={toneOf(state)}
              data-place={state.place}
              data-move={onPick && index + 1}
              onClick={() => onPick?.(index + 1)}
            >
              <span class="visually-hidden">{text().message} </span>
              <b>
                {index + 1}
                {isSpoiled && <Icon name="warning" />}
              </b>
              {note && <small> {note}</small>}
              <span class="visually-hidden">{`: ${zones[zone]}${isSpoiled ? `, ${text().spoiled}` : ""}. `}</span>
            </Token>
          );
        })}
      </div>
    </div>
  );
}
