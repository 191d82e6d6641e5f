// Two sides on one clock: the view that every lab opens on.

import type { ReadonlySignal } from "@preact/signals";
import type { ComponentChildren, ComponentType, JSX } from "preact";
import { text } from "#messages/lab-kit";
import type { Job } from "../platform/core/use-job";
import { Failure } from "../ui/Failure";
import { JobStatus } from "../ui/JobStatus";
import { Prose } from "../ui/Prose";
import { playOrSkip, useRunClicker } from "./clicker";
import { ControlBar } from "./controls/ControlBar";
import { Transport } from "./controls/Transport";
import { useCue } from "./cue";
import { type FigureSpec, Figures } from "./Figures";
import type { AnyLab, JudgedRuns } from "./page";
import { type Runs, type Session, SIDES, type SideRun, type Tab } from "./page";
import { evenTimeline, type Playback, type Timeline, usePlayback } from "./playback";
import { judgeSide, useRuns } from "./runs";
import { headline, Side } from "./Side";
import { Verdicts, type VerdictWords } from "./Verdicts";

export interface SceneProps<L extends AnyLab> {
  run: SideRun<L>;
  /** Both sides, from which to take axes that they share. */
  runs: Runs<L>;
  /** Read it as deep in the tree as you can: whatever reads it is redrawn on every frame. */
  time: ReadonlySignal<number>;
  endUs: number;
}

export interface SideBySide<L extends AnyLab> {
  figures(run: SideRun<L>, runs: Runs<L>): FigureSpec<L>[];
  /** Fills the rest of a side's card, which is a flex column. */
  Scene: ComponentType<SceneProps<L>>;
  /** How to read the scene, as `Prose`. It stands in for the caption until the run ends. */
  legend(runs: Runs<L>): string;
  /**
   * What is said once the run is over: the core's verdict on each side or, for a lab in which nobody
   * is harmed, one comparison as `Prose`. Either must be true of any two runs.
   */
  conclusion: VerdictWords<L> | ((runs: Runs<L>) => string);
  timeline?(runs: Runs<L>): Timeline;
}

/** What it takes to draw a tab's runs elsewhere, as a question does. */
export type Picture<L extends AnyLab = AnyLab> = Pick<
  SideBySide<L>,
  "figures" | "Scene" | "timeline"
>;

export function pictureOf(tab: Tab): Picture | undefined {
  return tab.picture as Picture | undefined;
}

export function timelineOf<L extends AnyLab>(spec: Picture<L>, runs: Runs<L>): Timeline {
  return spec.timeline?.(runs) ?? evenTimeline(Math.max(runs.a.endUs, runs.b.endUs));
}

export function sideBySideTab<L extends AnyLab>(spec: SideBySide<L>, view: Partial<Tab> = {}): Tab {
  function SideBySideView({ session }: { session: Session }): JSX.Element {
    const job = useRuns(session, judgeSide<L>);
    const playback = usePlayback(job.value, (runs) => timelineOf(spec, runs), useCue());
    useRunClicker(job, playback, playOrSkip);
    const runs = job.value;
    return (
      <>
        <Results job={job}>
          {runs && <Sides session={session} spec={spec} runs={runs} playback={playback} />}
        </Results>
        <Commentary
          session={session}
          spec={spec}
          runs={runs}
          playback={playback}
          current={job.fresh || job.busy}
        />
        <ControlBar session={session} elsewhere={headline(session)}>
          <Transport playback={playback} />
        </ControlBar>
      </>
    );
  }
  const tab = { name: "sides", label: () => text().sideBySide, Component: SideBySideView };
  return { ...tab, picture: spec, ...view };
}

interface SidesProps<L extends AnyLab> {
  session: Session;
  spec: SideBySide<L>;
  runs: JudgedRuns<L>;
  playback: Playback;
}

function Sides<L extends AnyLab>({ session, spec, runs, playback }: SidesProps<L>): JSX.Element {
  const { time, endUs } = playback;
  return (
    <div class="sides">
      {SIDES.map((side) => (
        <Side key={side} session={session} side={side} broken={runs[side].verdict.broken}>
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

/** The legend while the run plays, and then the conclusion. */
function Commentary<L extends AnyLab>({
  session,
  spec: { legend, conclusion },
  runs,
  playback,
  current,
}: Omit<SidesProps<L>, "runs"> & {
  runs: JudgedRuns<L> | undefined;
  current: boolean;
}): JSX.Element {
  const finished = playback.finished.value;
  if (!runs || !current || typeof conclusion === "function") {
    const say = finished && typeof conclusion === "function" ? conclusion : legend;
    return <Caption>{runs && current && <Prose text={say(runs)} />}</Caption>;
  }
  return (
    <div class="caption commentary" role="status">
      <p inert={finished}>
        <Prose text={legend(runs)} />
      </p>
      <div inert={!finished}>
        <Verdicts session={session} words={conclusion} runs={runs} />
      </div>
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
