import type { JSX } from "preact";
import type { Report } from "#core";
import { Transport } from "../../lab-kit/controls/Transport";
import { type FigureSpec, Figures } from "../../lab-kit/Figures";
import { evenTimeline, usePlayback } from "../../lab-kit/playback";
import { herd } from "../../labs/herd";
import type { HerdReport } from "../../labs/herd/report";
import { HerdScene } from "../../labs/herd/Scene";

const FIGURES: FigureSpec[] = [
  { metric: "served", tone: "good" },
  { metric: "gaveUp", tone: "bad" },
  { metric: "requests", tone: "request" },
  { metric: "retryPeak", tone: "retry" },
];

/** Copies of the learner's client, in the herd lab's views. */
export function Herd({ report }: { report: Report }): JSX.Element {
  const run = report as HerdReport;
  const playback = usePlayback(
    run,
    ({ endUs }) => evenTimeline(endUs),
    (playback) => playback.begin(),
  );
  return (
    <div class="code-herd stack fill">
      <Figures page={herd} figures={FIGURES} run={run} time={playback.time} />
      <HerdScene run={run} runs={{ a: run }} time={playback.time} endUs={run.endUs} />
      <Transport playback={playback} />
    </div>
  );
}
