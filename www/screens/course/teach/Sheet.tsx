// The course on paper, numbered as on the screen: blank for the class, or with one seed's answers.
import "../pages.css";
import "./teach.css";
import type { JSX } from "preact";
import { text as courseText } from "#messages/course";
import { text } from "#messages/teach";
import { type CallOptions, callCore } from "../../../platform/core/pool";
import { useJob } from "../../../platform/core/use-job";
import { href } from "../../../platform/route";
import { Failure } from "../../../ui/Failure";
import { JobStatus } from "../../../ui/JobStatus";
import { Prose } from "../../../ui/Prose";
import { type Level, MAIN_PATH, type Round } from "../levels";
import { describeMoves } from "../moves";
import { linkedSeed } from "../path";
import { demonstration, rulesQuery } from "../referee";
import { type Figures, levelWords, roundWords, say } from "../words";

/** What the core says of a round, before any move and after its solution. */
interface Played {
  opening: Figures;
  figures: Figures;
  outcome: string | null;
}

async function playThrough(round: Round, seed: number, options: CallOptions): Promise<Played> {
  if (!round.game) return { opening: {}, figures: {}, outcome: null };
  const after = (moves: string[]) =>
    callCore("play", [rulesQuery(round), moves.join(), seed], options);
  const [opening, { figures, outcome }] = await Promise.all([
    after(round.start ?? []),
    after(demonstration(round)),
  ]);
  return { opening: opening.figures, figures, outcome };
}

export function Sheet({ kind }: { kind: "worksheet" | "answers" }): JSX.Element {
  const seed = linkedSeed();
  const solved = kind === "answers";
  const job = useJob(String(seed), async (options) => {
    const rounds = MAIN_PATH.flatMap((level) => level.rounds);
    return new Map(
      await Promise.all(
        rounds.map(async (round) => [round, await playThrough(round, seed, options)] as const),
      ),
    );
  });
  if (job.error !== undefined) return <Failure error={job.error} />;
  const played = job.fresh ? job.value : undefined;

  return (
    <div class="card reading paper sheet" aria-busy={job.busy}>
      <div class="row">
        <h1 class="fill">{`Riprova: ${text()[kind]}`}</h1>
        <a class="button" href={href("teach")}>
          {text().title}
        </a>
        <button type="button" class="button primary" disabled={!played} onClick={() => print()}>
          {courseText().print}
        </button>
      </div>
      {!solved && <p class="blank">{text().name}</p>}
      <p>
        <Prose text={solved ? text().computed({ seed }) : text().instructions({ seed })} />
      </p>
      <JobStatus job={job} />
      <div class="columns">
        {played &&
          MAIN_PATH.map((level) => (
            <section key={level.name} data-step={level.name}>
              <h2>
                {level.number} {levelWords(level).title}{" "}
                <small>{courseText().kinds[level.kind]}</small>
              </h2>
              {level.rounds.map((round) => (
                <Question
                  key={round.name}
                  level={level}
                  round={round}
                  played={played.get(round) as Played}
                  solved={solved}
                />
              ))}
              {!solved && <p class="blank soft">{text().prompts[level.kind]}</p>}
            </section>
          ))}
      </div>
    </div>
  );
}

interface QuestionProps {
  level: Level;
  round: Round;
  played: Played;
  solved: boolean;
}

function Question({ level, round, played, solved }: QuestionProps): JSX.Element {
  const { goal, outcomes, labels } = roundWords(level, round);
  const { opening, figures, outcome } = played;
  const isPrediction = round.game === "predict";
  const answer = describeMoves(
    level,
    round,
    isPrediction ? [outcome ?? ""] : (round.solution ?? []),
  );
  return (
    <div class="sheet-round">
      <p>
        <Prose text={say(goal, opening)} />
      </p>
      {solved ? (
        <p class="answer">
          <b>
            <Prose text={answer || text().seeSolution} />
          </b>{" "}
          <Prose text={outcome ? say(outcomes[outcome], figures) : levelWords(level).idea} />
        </p>
      ) : (
        isPrediction &&
        Object.keys(round.outcomes ?? {}).map((option) => (
          <p key={option} class="option">
            <Prose text={labels[option] ?? option} />
          </p>
        ))
      )}
    </div>
  );
}
