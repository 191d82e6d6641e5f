// Asking the core for a study, and reading what it answers.
import type { Distribution, Study, Variant } from "#core";
import { number } from "../../i18n/format";
import { type CallOptions, callCore } from "../../platform/core/pool";
import { route } from "../../platform/route";
import { unknownValue } from "../../ui/BadLink";
import type { Session, SideName } from "../page";
import { type Ranking, ranking } from "../standings";

/** The figures on offer, the first by default, and which end of each is better, if either is. */
export type Goals = Record<string, "high" | "low" | null>;

export interface StudyProps {
  session: Session;
  goals: Goals;
}

/** A side of the link, with values to set on it. */
export type Change = [side: SideName, values?: Record<string, number | string>];

export interface Row extends Variant {
  side: SideName;
}

export interface Findings extends Study {
  variants: Row[];
}

export async function runStudy(
  { lab, link }: Session,
  changes: Change[],
  runs: string,
  options: CallOptions,
): Promise<Findings> {
  const lines = changes.map(
    ([side, values = {}]) => `${side}:${new URLSearchParams(values as Record<string, string>)}`,
  );
  const study = await callCore("study", [lab.name, link.share, lines.join("\n"), runs], options);
  return {
    ...study,
    variants: study.variants.map((variant) => ({
      ...variant,
      side: changes[variant.index]?.[0] ?? "a",
    })),
  };
}

export function figureOf({ figures }: Variant, metric: string): Distribution {
  return figures.find((figure) => figure.metric === metric) as Distribution;
}

/** Ranks `rows` by one figure, over all their seeds. */
export function rankBy(rows: Row[], metric: string, better: "high" | "low"): Ranking<Row> {
  return ranking(rows, (row) => figureOf(row, metric).values, better);
}

/** The range that holds nine runs in ten. */
export function band({ percentiles }: Distribution): [low: number, high: number] {
  return [percentiles[1], percentiles[5]];
}

/** With as many decimals as a mean of this size needs. */
export function amount(value: number): string {
  return number(value, value < 10 ? 2 : value < 1_000 ? 1 : 0);
}

export function linked(name: string): string | undefined {
  return route.value.query.get(name)?.trim();
}

/** One of `choices`, as the link names it. A name that is none of them comes with its refusal. */
export function linkedChoice<T extends string>(
  name: string,
  choices: readonly T[],
  start = choices[0] as T,
): [choice: T, error?: unknown] {
  const typed = linked(name) ?? start;
  const found = choices.find((choice) => choice.toLowerCase() === typed.toLowerCase());
  return found ? [found] : [start, { problem: unknownValue(name, typed, choices) }];
}
