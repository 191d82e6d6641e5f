// What a check saw: the run as a sequence diagram, and whatever it measured over many runs.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Mark, WaitRange } from "#core";
import { text } from "#messages/code";
import { text as stageText } from "#messages/stage";
import { duration, euros } from "../../i18n/format";
import { type FigureSpec, Figures } from "../../lab-kit/Figures";
import { payments } from "../../labs/payments";
import { Chart } from "../../ui/Chart";
import { Mark as ToneMark } from "../../ui/Prose";
import { Sequence } from "../../ui/sequence/Sequence";
import { Herd } from "./Herd";
import { labelsFor } from "./labels";

const LEDGER: FigureSpec[] = [
  { metric: "doubleCharged", tone: "bad" },
  { metric: "confirmed", tone: "good" },
  { metric: "charges", tone: "money" },
  { metric: "attempts", tone: "request" },
];
const START = signal(0);

export function Exhibit({ exercise, mark }: { exercise: string; mark: Mark }): JSX.Element {
  const { evidence, trace, culprit, eventsOmitted } = mark;
  if (evidence?.type === "herd" && evidence.report) return <Herd report={evidence.report} />;
  return (
    <div class="code-exhibit stack fill">
      {evidence?.type === "waits" && evidence.waits.length > 0 && (
        <Waits waits={evidence.waits} samples={evidence.samples} />
      )}
      {evidence?.type === "ledger" && (
        <Figures
          page={payments}
          figures={LEDGER}
          run={{ summary: evidence.summary, series: [], endUs: 0 }}
          time={START}
        />
      )}
      {isAboutCharges(mark) && <Charges mark={mark} />}
      <Sequence
        events={trace}
        labels={labelsFor(exercise, trace)}
        culprits={culprit === null ? [] : [culprit]}
      />
      {eventsOmitted > 0 && <p class="soft">{text().omitted({ count: eventsOmitted })}</p>}
    </div>
  );
}

function isAboutCharges({ flaw }: Mark): boolean {
  if (flaw?.type === "broke") return flaw.property === "charged-at-most-once";
  return flaw?.type === "charge-denied";
}

/** The diagram may have to scroll, so the charges that it is about also stand above it. */
function Charges({ mark: { trace, culprit } }: { mark: Mark }): JSX.Element {
  const subject = trace.find(({ id }) => id === culprit)?.subject;
  return (
    <p class="row">
      <span class="soft">{stageText().statement}</span>
      {trace.map(({ id, fact, ...event }) => {
        if (fact?.fact.type !== "charged" || event.subject !== subject) return null;
        const tone = id < (culprit ?? 0) ? "money" : "bad";
        return (
          <span key={id} class="badge" data-tone={tone}>
            <ToneMark tone={tone} /> {`−${euros(fact.fact.receipt.cents)}`}
          </span>
        );
      })}
    </p>
  );
}

function Waits({ waits, samples }: { waits: WaitRange[]; samples: number }): JSX.Element {
  const longestUs = Math.max(1000, ...waits.map((wait) => wait.longestUs));
  return (
    <Chart
      class="code-waits"
      title={text().waits({ samples })}
      description={waits.map(({ meanUs }) => duration(meanUs)).join(", ")}
      x={{
        domain: [0.5, waits.length + 0.5],
        ticks: waits.map((_, index) => index + 1),
        format: (nth) => text().retryNumber({ nth }),
      }}
      y={{ domain: [0, longestUs], format: duration }}
      marginLeft={54}
    >
      {({ x, y }) =>
        waits.map(({ shortestUs, meanUs, longestUs }, index) => (
          <g key={index} data-tone="wait" transform={`translate(${x(index + 1)} 0)`}>
            <rect
              class="band"
              x={-14}
              width={28}
              y={y(longestUs)}
              height={y(shortestUs) - y(longestUs)}
            />
            <line class="curve" x1={-14} x2={14} y1={y(meanUs)} y2={y(meanUs)} />
          </g>
        ))
      }
    </Chart>
  );
}
