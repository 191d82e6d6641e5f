import { useEffect, useRef, useState } from "preact/hooks";
import type { Mark } from "#core";
import { gradeInSandbox, type Mishap } from "./sandbox";

export interface Outcome {
  /** What was graded. */
  code: string;
  marks: Mark[];
  mishap?: Mishap;
}

export interface Grading {
  busy: boolean;
  outcome: Outcome | undefined;
  /** Stops any earlier run. */
  run(code: string): void;
}

export function useGrading(exercise: string, onOutcome: (outcome: Outcome) => void): Grading {
  const [state, setState] = useState<Outcome | "busy">();
  const running = useRef<AbortController>(null);
  useEffect(() => () => running.current?.abort(), []);

  async function run(code: string): Promise<void> {
    running.current?.abort();
    running.current = new AbortController();
    setState("busy");
    const result = await gradeInSandbox({ exercise, code }, running.current.signal);
    const outcome: Outcome =
      typeof result === "string"
        ? { code, marks: [], mishap: result }
        : { code, marks: result.marks };
    setState(outcome);
    onOutcome(outcome);
  }
  return { busy: state === "busy", outcome: state === "busy" ? undefined : state, run };
}
