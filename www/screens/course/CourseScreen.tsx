// `#/course?step=…&round=…&moves=…`: reads the link, and opens the board for its kind of level.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { keyword, route } from "../../platform/route";
import { BadLink, unknownValue } from "../../ui/BadLink";
import { useAttempt } from "./level/attempt";
import { GameBoard } from "./level/GameBoard";
import { MendBoard } from "./level/MendBoard";
import { WriteBoard } from "./level/WriteBoard";
import { LEVELS, type Level, levelNamed, type Round } from "./levels";
import { FINISH, linkedSeed } from "./path";
import { Recap } from "./Recap";

const names = (all: { name: string }[]): string[] => all.map(({ name }) => name);

export function CourseScreen(): JSX.Element {
  const { query, visit } = route.value;
  const name = keyword(query, "step") ?? LEVELS[0]?.name ?? "";
  if (name === FINISH) return <Recap />;
  const level = levelNamed(name);
  if (!level)
    return <BadLink problem={unknownValue("step", name, names(LEVELS))} screen="course" />;

  const roundName = keyword(query, "round") ?? level.rounds[0]?.name ?? "";
  const round = level.rounds.find((known) => known.name === roundName);
  if (!round) {
    const problem = unknownValue("round", roundName, names(level.rounds));
    return <BadLink problem={problem} screen="course" />;
  }
  return <Play key={visit} level={level} round={round} />;
}

function Play({ level, round }: { level: Level; round: Round }): JSX.Element {
  const Board = round.game ? GameBoard : round.lines ? MendBoard : WriteBoard;
  return <Board attempt={useAttempt(level, round, useMemo(linkedSeed, []))} />;
}
