import { useEffect, useMemo, useState } from "preact/hooks";
import { startMarking, type Verdicts, verdicts } from "./marker";
import { type Answer, trialsOf } from "./marking";

export interface Marking {
  known: Verdicts;
  /** In trials. */
  done: number;
  total: number;
  /** Gives another run to an answer that got no verdict. */
  runAgain(answer: Answer): void;
}

/** Marks the answers for as long as the screen is open. */
export function useMarking(answers: Answer[]): Marking {
  const trials = useMemo(() => trialsOf(answers), [answers]);
  const [restarts, setRestarts] = useState(0);
  useEffect(() => startMarking(trials), [trials, restarts]);
  const known = verdicts.value;
  return {
    known,
    done: trials.filter(({ key }) => known[key]).length,
    total: trials.length,
    runAgain({ decisive }) {
      const kept = { ...known };
      for (const { key } of decisive) if (typeof kept[key] === "string") delete kept[key];
      verdicts.value = kept;
      setRestarts(restarts + 1);
    },
  };
}
