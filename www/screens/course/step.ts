// What a step of the course is made of. No step holds its own answer: each is read off a run.

import type { TraceEvent } from "#core";
import type { FaultViewSpec } from "../../lab-kit/faults/spec";
import type { AnyLab } from "../../lab-kit/page";
import { type LabPage, type Runs, SIDES, type SideName } from "../../lab-kit/page";
import type { SideBySide } from "../../lab-kit/SideBySide";

export type Flavour = "goal" | "mistake" | "beyond" | "question";

/** One line of a code panel, and the events during which it is the line that runs. */
export type Line<Fact> = [source: string, runs?: (event: TraceEvent<Fact>) => boolean];

/** Both sides' figures, named as a message names them: side A's `charges` is `aCharges`. */
export type Figures = Record<string, number>;

export interface ExperimentText {
  title: string;
  setup: string;
  question: string;
  /** In the order that `rightOption` counts them. */
  options: string[];
  /** Anything that depends on the seed must come from the figures. */
  explain(figures: Figures): string;
}

/** Predict, observe, explain. */
export interface Experiment<L extends AnyLab> {
  name: string;
  flavour?: Flavour;
  page: LabPage;
  query: string;
  show:
    | { sides: SideBySide<L> }
    | { diagram: FaultViewSpec<L>; code: Record<SideName, Line<L["fact"]>[]> };
  /** The figure to predict. Each of `upTo` ends an option's range, and the last option is open. */
  predict: { side: SideName; metric: L["metric"]; upTo: number[] };
  text: () => ExperimentText;
}

export interface QuizText {
  title: string;
  question: string;
  options: string[];
  /** What the figure beside each option counts. */
  measured: string;
  why: string;
}

/** A closing question. Every option is run, and the one that does best is right. */
export interface Quiz {
  name: string;
  flavour: "question";
  page: LabPage;
  /** One side's settings for each option. */
  options: string[];
  metric: string;
  best: "most" | "least";
  text: () => QuizText;
}

export type Step = Experiment<AnyLab> | Quiz;

export interface Chapter {
  text: () => { title: string; blurb: string };
  steps: Step[];
}

/** Checks a step against its own lab's types, and then lets it into a list with others. */
export function experiment<L extends AnyLab>(step: Experiment<L>): Step {
  return step as unknown as Step;
}

export function isQuiz(step: Step): step is Quiz {
  return "best" in step;
}

export function rightOption(
  { side, metric, upTo }: Experiment<AnyLab>["predict"],
  runs: Record<SideName, Pick<Runs["a"], "summary">>,
): number {
  const value = runs[side].summary[metric] as number;
  return upTo.filter((end) => value > end).length;
}

export function figuresOf(runs: Record<SideName, Pick<Runs["a"], "summary">>): Figures {
  const named = SIDES.flatMap((side) =>
    Object.entries(runs[side].summary).map(([metric, value]) => [
      side + metric.charAt(0).toUpperCase() + metric.slice(1),
      value,
    ]),
  );
  return Object.fromEntries(named);
}

/** More than one, if they tie. */
export function bestOptions({ best }: Quiz, values: number[]): number[] {
  const winning = best === "most" ? Math.max(...values) : Math.min(...values);
  return values.flatMap((value, index) => (value === winning ? [index] : []));
}

/** Matches events by the type of their fact. */
export function during<Fact extends { type: string }>(
  ...types: Fact["type"][]
): (event: TraceEvent<Fact>) => boolean {
  return ({ fact }) => fact !== undefined && types.includes(fact.type);
}
