// The projector's round, played on the phone.
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { editQuery, route } from "../../../platform/route";
import { type Attempt, useAttempt } from "../../course/level/attempt";
import { GameBoard } from "../../course/level/GameBoard";
import { MendBoard } from "../../course/level/MendBoard";
import { type Level, levelNamed, type Round } from "../../course/levels";
import type { RoundCard } from "../cue";
import { useInsisting } from "./session";

interface ChallengeProps {
  turn: number;
  card: RoundCard;
  hasSolved: boolean;
}

export function Challenge(props: ChallengeProps): JSX.Element | undefined {
  const { turn, card } = props;
  // The moves are in the link, so they survive a reload. Those of another round must go.
  const isOurs = route.value.query.get("turn") === String(turn);
  useLayoutEffect(() => {
    if (!isOurs) editQuery({ turn: String(turn), moves: null });
  }, [isOurs]);
  const level = levelNamed(card.level);
  const round = level?.rounds.find(({ name }) => name === card.round);
  return isOurs && level && round ? <Play {...props} level={level} round={round} /> : undefined;
}

function Play({
  turn,
  card,
  hasSolved,
  level,
  round,
}: ChallengeProps & { level: Level; round: Round }): JSX.Element {
  const own = useAttempt(level, round, card.seed);
  const [solution, setSolution] = useState<string>();
  useInsisting("submit", !hasSolved && solution !== undefined && { turn, moves: solution });

  const attempt: Attempt = {
    ...own,
    isInRoom: true,
    conclude(met) {
      own.conclude(met);
      if (met) setSolution(own.moves.join());
    },
  };
  const Board = round.game ? GameBoard : MendBoard;
  return <Board attempt={attempt} />;
}
