// A crowd above, and below it the requests that reach the server, moment by moment.
import "./herd.css";
import type { ReadonlySignal } from "@preact/signals";
import type { JSX } from "preact";
import { useCallback, useMemo } from "preact/hooks";
import { text } from "#messages/stage";
import { SIDES } from "../../../lab-kit/page";
import { figureAt } from "../../../lab-kit/runs";
import { gridIn } from "../../../labs/herd/layout";
import { lookOf } from "../../../labs/herd/picture";
import type { HerdReport } from "../../../labs/herd/report";
import { Canvas } from "../../../ui/Canvas";
import { Mark } from "../../../ui/Prose";
import type { Pen } from "../../../ui/pen";
import type { Size } from "../../../ui/use-size";
import { Figure } from "../controls/Figure";
import { Moves } from "../controls/Moves";
import type { SceneProps } from "./scene";
import { TimeAxis } from "./TimeAxis";
import { useClock } from "./use-clock";

const PLAY_MS = 4_500;
const COLUMNS_MAX = 70;

export function Scene(props: SceneProps): JSX.Element {
  const { attempt, turn } = props;
  const { time, finished } = useClock(props, PLAY_MS);
  const { axes = [1, 1] } = attempt.round;
  return (
    <>
      <div class="pair herds">
        {turn.reports.map((report, index) => (
          <section key={index} class="card stack herd-side" data-side={SIDES[index]}>
            <Tally
              report={report as HerdReport}
              time={time}
              title={attempt.words.labels[`side-${SIDES[index]}`]}
            />
            <Crowd report={report as HerdReport} time={time} />
            <Load report={report as HerdReport} time={time} axes={axes} />
          </section>
        ))}
      </div>
      <Moves attempt={attempt} turn={turn} isShown={finished.value} />
    </>
  );
}

interface PartProps {
  report: HerdReport;
  time: ReadonlySignal<number>;
}

function Tally({ report, time, title }: PartProps & { title: string | undefined }): JSX.Element {
  const [served = 0, requests = 0, gaveUp = 0] = ["served", "requests", "gaveUp"].map((metric) =>
    time.value > 0 ? figureAt(report, metric, time.value) : 0,
  );
  return (
    <div class="herd-tally">
      {title && <h2>{title}</h2>}
      <Figure
        metric="served"
        value={served}
        tone="good"
        label={text().served({ of: report.summary.clients ?? 0 })}
      />
      {gaveUp > 0 && (
        <span class="herd-key" data-tone="bad">
          <Mark tone="bad" /> {text().gaveUp}
        </span>
      )}
      <Figure
        metric="requests"
        value={requests}
        tone="request"
        label={text().requests({ count: requests })}
      />
    </div>
  );
}

function Crowd({ report, time }: PartProps): JSX.Element {
  const seated = useMemo(() => {
    const { sample, steady } = report.detail;
    const leaves = (client: (typeof sample)[number]): number =>
      client.ending === "served" ? client.leavesUs : report.endUs + 1;
    // Those who will be served sit first, so that they fill the crowd like a bar.
    return steady ? sample : sample.toSorted((a, b) => leaves(a) - leaves(b));
  }, [report]);
  const draw = useCallback(
    (pen: Pen, { width, height }: Size): void => {
      const { at, cell } = gridIn([0, 0, width, height], seated.length, 56);
      seated.forEach((client, seat) => {
        const look = lookOf(client, time.value);
        pen.mark(
          look === "expected" ? "request" : look,
          ...at(seat),
          cell * 0.34,
          look === "expected" ? 0.35 : 1,
        );
      });
    },
    [seated],
  );
  const { served = 0, gaveUp = 0, clients = 0 } = report.summary;
  const isOver = time.value >= report.endUs;
  return (
    <Canvas
      class="herd-crowd"
      label={isOver ? text().crowdEnd({ served, gaveUp }) : text().crowd({ count: clients })}
      draw={draw}
    />
  );
}

function Load({
  report,
  time,
  axes: [endMs, peak],
}: PartProps & { axes: [number, number] }): JSX.Element {
  const { first, retries, binUs, capacity, outage, outageUs } = report.detail;
  const share = (us: number): string => `${Math.min(us / (endMs * 10), 100)}%`;
  const bars = useMemo(() => {
    const bins = Math.ceil((endMs * 1e3) / binUs);
    const each = Math.ceil(bins / COLUMNS_MAX);
    const height = (rates: number[], column: number): string => {
      const sum = rates.slice(column * each, (column + 1) * each).reduce((a, b) => a + b, 0);
      return `${(100 * sum) / each / peak}%`;
    };
    return Array.from({ length: Math.ceil(bins / each) }, (_, column) => (
      <span key={column}>
        <i data-tone="request" style={{ height: height(first, column) }} />
        <i data-tone="retry" style={{ height: height(retries, column) }} />
      </span>
    ));
  }, [report]);
  const reached = time.value >= report.endUs ? "100%" : share(time.value);
  return (
    <div class="load" aria-hidden="true">
      <p class="load-legend">
        <span>
          <Mark tone="request" /> {text().firstTries}
        </span>
        <span>
          <Mark tone="retry" /> {text().retries}
        </span>
        <span>
          <i /> {text().capacity}
        </span>
      </p>
      <div class="load-plot">
        {outage !== "none" && (
          <div
            class="load-outage"
            style={{ left: share(outageUs[0]), width: share(outageUs[1] - outageUs[0]) }}
          >
            {text().down}
          </div>
        )}
        <div
          class="load-bars"
          style={{ clipPath: `polygon(0 0, ${reached} 0, ${reached} 100%, 0 100%)` }}
        >
          {bars}
        </div>
        <div class="load-capacity" style={{ bottom: `${(100 * capacity) / peak}%` }} />
      </div>
      <TimeAxis endMs={endMs} />
    </div>
  );
}
