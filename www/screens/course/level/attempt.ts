// One visit to a round. The moves live in the link, so that any link replays them.
import { useMemo, useRef, useState } from "preact/hooks";
import { editQuery, keyword, route } from "../../../platform/route";
import { presenting } from "../../../ui/presenter";
import { assignment } from "../../homework/assignment";
import type { Level, Round } from "../levels";
import { recordHelp, recordTry } from "../progress";
import { demonstration } from "../referee";
import { type RoundWords, roundWords } from "../words";

export interface Attempt {
  level: Level;
  round: Round;
  seed: number;
  words: RoundWords;
  moves: string[];
  /** Nothing has been moved yet. */
  isFresh: boolean;
  /** These moves are a demonstration. */
  isShown: boolean;
  /** On a phone in a room, where the projector chooses the round and gives its answer. */
  isInRoom?: boolean;
  /** The learner's own moves, in place of the earlier ones. */
  play(moves: string[]): void;
  /** Moves that the learner is shown, by default the whole answer. */
  demonstrate(moves?: string[]): void;
  restart(): void;
  /** Keeps the result of a try, if it was the learner's own. */
  conclude(met: boolean, moves?: string): void;
  /** Notes that the learner has seen a hint or an answer. */
  help(): void;
  hintsTaken: number;
  /** The key of the hint on show. It goes at the next move. */
  hint: string | undefined;
  takeHint(): void;
}

type Source = "link" | "learner" | "shown";

/**
 * What happens at the projector says nothing of whoever owns the laptop. Homework counts in full
 * screen too, or it would be lost there, and a prediction could be rehearsed.
 */
const isRecorded = (): boolean => !presenting.peek() || assignment.peek() !== null;

export function useAttempt(level: Level, round: Round, seed: number): Attempt {
  const linked = keyword(route.value.query, "moves") ?? "";
  const moves = useMemo(
    () => (linked ? linked.split(/\s*,\s*/).filter(Boolean) : (round.start ?? [])),
    [linked],
  );
  const source = useRef<Source>("link");
  const [hints, setHints] = useState({ taken: 0, isShown: false });

  const set = (next: string[], from: Source): void => {
    source.current = from;
    setHints(({ taken }) => ({ taken, isShown: false }));
    editQuery({ moves: next.join() || null });
  };
  const help = (): void => {
    if (isRecorded()) recordHelp(level, round, seed);
  };

  return {
    level,
    round,
    seed,
    words: roundWords(level, round),
    moves,
    isFresh: linked === "",
    isShown: source.current === "shown",
    play: (next) => set(next, "learner"),
    demonstrate: (next = demonstration(round)) => set(next, "shown"),
    restart: () => set([], "link"),
    conclude(met, tried = linked) {
      if (source.current === "learner" || level.kind === "write") {
        if (isRecorded()) recordTry(level, round, seed, tried, met);
      } else if (met || level.kind === "predict") help();
    },
    help,
    hintsTaken: hints.taken,
    hint: hints.isShown ? round.hints[hints.taken - 1] : undefined,
    takeHint() {
      help();
      setHints({ taken: hints.taken + 1, isShown: true });
    },
  };
}
