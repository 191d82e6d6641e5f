// Two sides on one clock: the view that every lab opens on.

import type { ReadonlySignal } from "@preact/signals";
import type { ComponentChildren, ComponentType, JSX } from "preact";
import { text } from "#messages/lab-kit";
import type { Job } from "../platform/core/use-job";
import { Failure } from "../ui/Failure";
import { JobStatus } from "../ui/JobStatus";
import { Prose } from "../ui/Prose";
import { useClicker } from "../ui/presenter";
import { ControlBar } from "./controls/ControlBar";
import { Transport } from "./controls/Transport";
import { useCue } from "./cue";
import { type FigureSpec, Figures } from "./Figures";
import { type Runs, type Session, SIDES, type SideRun, type Tab } from "./page";
import { evenTimeline, type Playback, type Timeline, usePlayback } from "./playback";
import { useRuns } from "./runs";
import { Side } from "./Side";

export interface SceneProps<Detail, Fact> {
  run: SideRun<Detail, Fact>;
  /** Both sides, from which to take axes that they share. */
  runs: Runs<Detail, Fact>;
  /** Read it as deep in the tree as you can: whatever reads it is redrawn on every frame. */
  time: ReadonlySignal<number>;
  endUs: number;
}

export interface SideBySide<Detail, Fact = unknown> {
  figures(run: SideRun<Detail, Fact>, runs: Runs<Detail, Fact>): FigureSpec[];
  /** Fills the rest of a side's card, which is a flex column. */
  Scene: ComponentType<SceneProps<Detail, Fact>>;
  /** How to read the scene, as `Prose`. It stands in for the caption until the run ends. */
  legend(runs: Runs<Detail, Fact>): string;
  /** What happened and why, as `Prose`. It must be true of any two runs. */
  caption(runs: Runs<Detail, Fact>): string;
  timeline?(runs: Runs<Detail, Fact>): Timeline;
}

export function timelineOf<Detail, Fact>(
  spec: SideBySide<Detail, Fact>,
  runs: Runs<Detail, Fact>,
): Timeline {
  return spec.timeline?.(runs) ?? evenTimeline(Math.max(runs.a.endUs, runs.b.endUs));
}

export function sideBySideTab<Detail, Fact>(
  spec: SideBySide<Detail, Fact>,
  view: Partial<Tab> = {},
): Tab {
  function SideBySideView({ session }: { session: Session }): JSX.Element {
    const job = useRuns<Detail, Fact>(session);
    const playback = usePlayback(job.value, (runs) => timelineOf(spec, runs), useCue());
    useClicker((direction) => playback.step(direction));
    const runs = job.value;
    return (
      <>
        <Results job={job}>
          {runs && <Sides session={session} spec={spec} runs={runs} playback={playback} />}
        </Results>
        <Caption>
          {runs && (
            <Prose text={playback.finished.value ? spec.caption(runs) : spec.legend(runs)} />
          )}
        </Caption>
        <ControlBar session={session}>
          <Transport playback={playback} />
        </ControlBar>
      </>
    );
  }
  return { name: "sides", label: () => text().sideBySide, Component: SideBySideView, ...view };
}

interface SidesProps<Detail, Fact> {
  session: Session;
  spec: SideBySide<Detail, Fact>;
  runs: Runs<Detail, Fact>;
  playback: Playback;
  readOnly?: boolean;
}

export function Sides<Detail, Fact>({
  session,
  spec,
  runs,
  playback,
  readOnly,
}: SidesProps<Detail, Fact>): JSX.Element {
  const { time, endUs } = playback;
  return (
    <div class="sides">
      {SIDES.map((side) => (
        <Side key={side} session={session} side={side} readOnly={readOnly}>
          <Figures
            page={session.page}
            figures={spec.figures(runs[side], runs)}
            run={runs[side]}
            time={time}
          />
          <spec.Scene run={runs[side]} runs={runs} time={time} endUs={endUs.value} />
        </Side>
      ))}
    </div>
  );
}

/** The main area of a view: a job's results, dimmed while they are out of date, or why it failed. */
export function Results({
  job,
  children,
}: {
  job: Job<unknown>;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <div class="results" aria-busy={job.busy} data-stale={job.busy || job.cancelled || undefined}>
      {job.error === undefined ? children : <Failure error={job.error} />}
      <JobStatus job={job} />
    </div>
  );
}

export function Caption({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <div class="caption" role="status">
      <p>{children}</p>
    </div>
  );
}
