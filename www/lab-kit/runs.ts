import type { Report, ResolvedSide } from "#core";
import { type CallOptions, callCore } from "../platform/core/pool";
import { type Job, useJob } from "../platform/core/use-job";
import { route } from "../platform/route";
import type { Runs, Session, SideName, SideRun } from "./page";

export async function runSide<Detail, Fact>(
  lab: string,
  side: SideName,
  resolved: ResolvedSide,
  options: CallOptions,
): Promise<SideRun<Detail, Fact>> {
  const { report, verdict } = await callCore("judge", [lab, resolved.query], options);
  return { ...report, ...resolved, side, verdict } as SideRun<Detail, Fact>;
}

/** `visit` tells a new arrival, which plays from the start, from a control being moved. */
export type VisitedRuns<Detail, Fact> = Runs<Detail, Fact> & { visit: number };

/** Both sides, computed in workers whenever the link changes. */
export function useRuns<Detail, Fact>({ lab, link }: Session): Job<VisitedRuns<Detail, Fact>> {
  const { visit } = route.value;
  return useJob([lab.name, visit, link.a.query, link.b.query].join(" "), async (options) => {
    const run = (side: SideName) => runSide<Detail, Fact>(lab.name, side, link[side], options);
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
