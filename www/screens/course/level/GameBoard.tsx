// A Break, Tune or Predict round: the core referees the moves, and a scene draws its answer.
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Problem, Turn } from "#core";
import { text } from "#messages/course";
import { problemOf } from "../../../platform/core/protocol";
import { BadLink } from "../../../ui/BadLink";
import { IconButton } from "../../../ui/Icon";
import { Prose } from "../../../ui/Prose";
import { useCue } from "../../room/cue";
import { roundCue } from "../../room/round-cue";
import { demonstration, isStepwise, turnOf, WATCH } from "../referee";
import { sceneNamed } from "../scenes";
import { hurry } from "../stage/hurry";
import { type RoundWords, say } from "../words";
import type { Attempt } from "./attempt";
import { Frame } from "./Frame";

/** A slider that passes over a stop has not tried it. */
const SLIDER_REST_MS = 800;

export function GameBoard({ attempt }: { attempt: Attempt }): JSX.Element {
  const { round, moves, seed } = attempt;
  const turn = useMemo((): Turn | Problem => {
    try {
      return turnOf(round, moves, seed);
    } catch (error) {
      const problem = problemOf(error);
      if (problem) return problem;
      throw error;
    }
  }, [moves]);
  return "type" in turn ? (
    <BadLink problem={turn} screen="course" />
  ) : (
    <Game attempt={attempt} turn={turn} />
  );
}

function Game({ attempt, turn }: { attempt: Attempt; turn: Turn }): JSX.Element {
  const { level, round, moves, seed, words, isFresh } = attempt;
  const opening = useMemo(() => (isFresh ? turn : turnOf(round, round.start ?? [], seed)), []);
  const [shown, setShown] = useState<Turn>();
  const isOver = turn.options.length === 0 && !isFresh;
  const isPlaying = isOver && shown !== turn;
  const isTune = level.kind === "tune";
  useCue(roundCue(attempt, opening.figures, isPlaying ? null : turn.outcome));

  // At once, so that leaving during the playback cannot take an answer back.
  useLayoutEffect(() => {
    if (isOver && (turn.met || !isTune)) attempt.conclude(turn.met);
  }, [turn]);
  useEffect(() => {
    if (!isOver || turn.met || !isTune) return;
    const timer = setTimeout(() => attempt.conclude(false), SLIDER_REST_MS);
    return () => clearTimeout(timer);
  }, [turn]);

  const forward = (): void => {
    const answer = demonstration(round);
    const isOnTheWay = moves.every((move, index) => move === answer[index]);
    const steps = !isStepwise(round) ? answer.length : isOnTheWay ? moves.length + 1 : 1;
    attempt.demonstrate(answer.slice(0, steps));
  };
  const Scene = sceneNamed(level.scene);
  const result = {
    met: moves[0] === WATCH ? undefined : turn.met,
    sentence: <Prose text={sentenceOf(turn, moves, words)} />,
  };
  return (
    <Frame
      attempt={attempt}
      figures={opening.figures}
      result={isOver && !isPlaying ? result : undefined}
      onRetry={
        isFresh || isTune || (isPlaying && level.kind === "predict") ? undefined : attempt.restart
      }
      onForward={isPlaying ? hurry : forward}
      action={
        isPlaying && !isTune && <IconButton icon="end" label={text().toEnd} onClick={hurry} />
      }
    >
      <Scene attempt={attempt} turn={turn} onShown={() => setShown(turn)} />
    </Frame>
  );
}

/** What a finished round says, as `Prose`. */
export function sentenceOf(turn: Turn, moves: string[], words: RoundWords): string {
  const { met, outcome, figures, seeds, seedsMet } = turn;
  const parts = [
    !met && say(words.wrong[moves[0] ?? ""], figures),
    say(words.outcomes[outcome ?? ""], figures),
    seeds > 1 && seedsMet > 0 && text().seedsMet({ met, seeds, seedsMet }),
  ];
  return parts.filter(Boolean).join(" ");
}
