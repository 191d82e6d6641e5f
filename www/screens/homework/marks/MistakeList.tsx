import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { text } from "#messages/homework";
import { Prose } from "../../../ui/Prose";
import { checkText } from "../../code/exercises";
import { sentenceOf } from "../../course/level/GameBoard";
import type { Level } from "../../course/levels";
import { exerciseOf } from "../../course/listings";
import { describeMoves } from "../../course/moves";
import { turnOf } from "../../course/referee";
import { roundWords } from "../../course/words";
import type { Try } from "../marking";
import { taskTitle } from "../tasks";
import { type Mistake, reteachLink } from "./mistakes";

const SHOWN_MAX = 10;

interface MistakeListProps {
  all: Mistake[];
  students: number;
  isBusy: boolean;
}

export function MistakeList({ all, students, isBusy }: MistakeListProps): JSX.Element {
  return (
    <section class="card scroll mistakes">
      <h2>{text().marks.mistakes({ isNone: !isBusy && all.length === 0 })}</h2>
      {all.slice(0, SHOWN_MAX).map((mistake, index) => {
        const { answer, tried, cause } = mistake;
        const { name, level } = answer.task;
        return (
          <div key={index} data-mistake={`${name} ${cause}`} data-count={mistake.students}>
            <div class="row">
              <span class="badge" data-tone="bad">{`${mistake.students}/${students}`}</span>
              <b class="fill">{taskTitle(answer.task)}</b>
              <a class="button small" href={reteachLink(mistake)}>
                {text().marks.reteach}
              </a>
            </div>
            <p>
              {level && tried ? (
                <TryStory level={level} tried={tried} cause={cause} />
              ) : (
                <Prose text={text().marks.fails(checkText(name, cause))} />
              )}
            </p>
          </div>
        );
      })}
    </section>
  );
}

/** The check that a Mend try fails, or what the level says to any other. */
function TryStory({
  level,
  tried,
  cause,
}: {
  level: Level;
  tried: Try;
  cause: string;
}): JSX.Element {
  const { round, moves, seed } = tried;
  const turn = useMemo(() => (round.lines ? undefined : turnOf(round, moves, seed)), [tried]);
  const words = roundWords(level, round);
  if (!turn)
    return <Prose text={text().marks.fails(checkText(exerciseOf(round.listing ?? ""), cause))} />;
  const guess =
    level.kind === "predict" && text().marks.guessed({ guess: describeMoves(level, round, moves) });
  return <Prose text={[guess, sentenceOf(turn, moves, words)].filter(Boolean).join(" ")} />;
}
