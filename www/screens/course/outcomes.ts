import { SIDES } from "../../lab-kit/page";
import { openSession } from "../../lab-kit/session";
import { type CallOptions, callCore } from "../../platform/core/pool";
import { bestOptions, isQuiz, rightOption, type Step } from "./step";

/** One seed could crown the wrong option by luck. */
export const QUIZ_RUNS = 20;

export interface Outcome {
  right: number[];
  /** Each side's figure for an experiment; each option's mean for a quiz. */
  values: number[];
}

export async function outcomeOf(step: Step, seed: number, options: CallOptions): Promise<Outcome> {
  const summary = async (query: string, runs: number): Promise<Record<string, number>> =>
    (await callCore("measure", [step.page.name, query, String(runs)], options)).summary;

  if (isQuiz(step)) {
    const summaries = await Promise.all(
      step.options.map((query) => summary(`${query}&seed=${seed}`, QUIZ_RUNS)),
    );
    const values = summaries.map((figures) => figures[step.metric] as number);
    return { right: bestOptions(step, values), values };
  }
  const { link } = openSession(step.page, `${step.query}&seed=${seed}`);
  const [a = {}, b = {}] = await Promise.all(SIDES.map((side) => summary(link[side].query, 1)));
  const { metric } = step.predict;
  return {
    right: [rightOption(step.predict, { a: { summary: a }, b: { summary: b } })],
    values: [a[metric] as number, b[metric] as number],
  };
}
