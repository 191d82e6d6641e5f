// Where a level stands in its chapter, and the tools beside it.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { text } from "#messages/course";
import { withChanges } from "../../../platform/route";
import { IconButton } from "../../../ui/Icon";
import { ShareDialog } from "../../../ui/ShareDialog";
import { GlossaryButton } from "../Glossary";
import { StandingMark } from "../LevelMarks";
import { CHAPTERS, FURTHER } from "../levels";
import { levelLink, levelQuery } from "../path";
import { standingOf } from "../progress";
import { levelWords } from "../words";
import type { Attempt } from "./attempt";

export function Trail({ attempt }: { attempt: Attempt }): JSX.Element {
  const { level, round } = attempt;
  const [sharing, setSharing] = useState(false);
  const chapter = CHAPTERS.find(({ name }) => name === level.chapter);
  const title = chapter ? text().chapters[chapter.name].title : text().further;
  return (
    <div class="trail">
      <span class="trail-chapter">{title}</span>
      <nav aria-label={title}>
        {(chapter?.levels ?? FURTHER).map((other) => (
          <a
            key={other.name}
            href={levelLink(other)}
            title={`${other.number} ${levelWords(other).title}`}
            aria-label={`${other.number} ${levelWords(other).title}: ${text().standings[standingOf(other)]}`}
            aria-current={other === level ? "step" : undefined}
          >
            <StandingMark level={other} />
          </a>
        ))}
      </nav>
      <span class="trail-level">
        <b>{level.number}</b> <span>{levelWords(level).title}</span>
        {level.rounds.length > 1 && (
          <small>
            {text().roundOf({ nth: level.rounds.indexOf(round) + 1, total: level.rounds.length })}
          </small>
        )}
      </span>
      <GlossaryButton iconOnly />
      <IconButton icon="share" label={text().share} onClick={() => setSharing(true)} />
      {sharing && <ShareLevel attempt={attempt} onClose={() => setSharing(false)} />}
    </div>
  );
}

/** Without the moves at first, since they would give the answer away. */
function ShareLevel({ attempt, onClose }: { attempt: Attempt; onClose(): void }): JSX.Element {
  const { level, round, seed, moves, isFresh } = attempt;
  const [withMoves, setWithMoves] = useState(false);
  const changes = { seed: String(seed), moves: withMoves ? moves.join() : null };
  return (
    <ShareDialog
      title={text().share}
      screen="course"
      query={withChanges(levelQuery(level, round), changes)}
      onClose={onClose}
    >
      {!isFresh && (
        <label class="row">
          <input type="checkbox" checked={withMoves} onChange={() => setWithMoves(!withMoves)} />
          {text().shareMoves}
        </label>
      )}
    </ShareDialog>
  );
}
