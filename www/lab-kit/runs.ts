import type { Report, ResolvedSide } from "#core";
import { type CallOptions, callCore } from "../platform/core/pool";
import { type Job, useJob } from "../platform/core/use-job";
import { route } from "../platform/route";
import type { AnyLab, JudgedSide, Session, SideName, SideRun } from "./page";

type Runner<Run> = (
  lab: string,
  side: SideName,
  resolved: ResolvedSide,
  options: CallOptions,
) => Promise<Run>;

export async function runSide<L extends AnyLab>(
  ...[lab, side, resolved, options]: Parameters<Runner<unknown>>
): Promise<SideRun<L>> {
  const report = await callCore("report", [lab, resolved.query], options);
  return { ...report, ...resolved, side } as SideRun<L>;
}

/** Takes longer than `runSide`, because the core tries each fix before it names it. */
export async function judgeSide<L extends AnyLab>(
  ...[lab, side, resolved, options]: Parameters<Runner<unknown>>
): Promise<JudgedSide<L>> {
  const { report, verdict } = await callCore("judge", [lab, resolved.query], options);
  return { ...report, ...resolved, side, verdict } as JudgedSide<L>;
}

/** `visit` tells a new arrival, which plays from the start, from a control being moved. */
export type VisitedRuns<Run> = Record<SideName, Run> & { visit: number };

/** Both sides, computed in workers whenever the link changes. */
export function useRuns<Run>({ lab, link }: Session, runner: Runner<Run>): Job<VisitedRuns<Run>> {
  const { visit } = route.value;
  return useJob([lab.name, visit, link.a.query, link.b.query].join(" "), async (options) => {
    const run = (side: SideName): Promise<Run> => runner(lab.name, side, link[side], options);
    const [a, b] = await Promise.all([run("a"), run("b")]);
    return { a, b, visit };
  });
}

/** How many of the `sorted` instants are at or before `us`. */
export function countUpTo(sorted: ArrayLike<number>, us: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] as number) <= us) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A figure as it stood at `us`. One with no series has a value only once the run is over. */
export function figureAt(
  run: Pick<Report, "series" | "summary" | "endUs">,
  metric: string,
  us: number,
): number | undefined {
  if (us >= run.endUs && metric in run.summary) return run.summary[metric];
  const series = run.series.find((candidate) => candidate.metric === metric);
  return series && (series.values[countUpTo(series.atUs, us) - 1] ?? 0);
}
