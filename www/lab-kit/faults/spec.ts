import type { ComponentType } from "preact";
import type { Fault } from "#core";
import type { DiagramLabels } from "../../ui/sequence/labels";
import { moments } from "../../ui/sequence/layout";
import type { FigureSpec } from "../Figures";
import type { AnyLab, JudgedSide, Runs, SideRun } from "../page";
import { momentTimeline, type Timeline } from "../playback";
import type { SceneProps } from "../SideBySide";

export interface PropertyText {
  /** What has gone wrong at the event that breaks it, in one sentence that fits any cause. */
  broken: string;
  /** Completes "You have one fault: ". */
  goal: string;
}

export interface FaultViewText<L extends AnyLab = AnyLab> {
  /** The tab of the small instance: "One payment". */
  tab: string;
  properties: Record<L["property"], PropertyText>;
  designs: Record<L["design"], string>;
}

/** What a lab with a search space gives the fault views. */
export interface FaultViewSpec<L extends AnyLab> {
  text: () => FaultViewText<L>;
  labels: () => DiagramLabels<L["fact"]>;
  /** Always shown. Any harm that a run does is added to them. */
  figures: FigureSpec<L>[];
  /** Up front, beside the transport. */
  controls: L["param"][];
  /** A line or two under the diagram, such as the contents of a store. */
  Aside?: ComponentType<Pick<SceneProps<L>, "run" | "time">>;
  /** Explains a harm that broke no property, where its figure's label is not enough. */
  toleratedHarm?(run: SideRun<L>): string | undefined;
}

/** The names of the figures that count these runs' harms. */
export function harmsOf<L extends AnyLab>(runs: JudgedSide<L>[]): L["metric"][] {
  return [...new Set(runs.flatMap(({ verdict }) => verdict.findings.map(({ harm }) => harm)))];
}

export function figuresFor<L extends AnyLab>(
  { figures }: FaultViewSpec<L>,
  runs: JudgedSide<L>[],
): FigureSpec<L>[] {
  const others = harmsOf(runs).filter((harm) => figures.every(({ metric }) => metric !== harm));
  return [...figures, ...others.map((metric): FigureSpec<L> => ({ metric, tone: "bad" }))];
}

export function traceTimeline({ a, b }: Runs): Timeline {
  return momentTimeline(moments([...a.trace, ...b.trace]));
}

/** A run's scripted faults, each like `lose.response.1.1`. */
export function faultsOf({ settings }: Pick<SideRun, "settings">): string[] {
  return String(settings.faults).split(",").filter(Boolean);
}

export function siteOf(injected: string): string {
  return injected.slice(injected.indexOf(".") + 1);
}

/** The `faults` setting once `site` has `fault`, or none. */
export function withFault(faults: string[], site: string, fault: Fault | null): string {
  const others = faults.filter((injected) => siteOf(injected) !== site);
  return [...others, ...(fault ? [`${fault}.${site}`] : [])].join(",");
}
