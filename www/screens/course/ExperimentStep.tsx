// Predict, observe, explain.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { text } from "#messages/course";
import { Transport } from "../../lab-kit/controls/Transport";
import { Diagram } from "../../lab-kit/faults/Diagram";
import { traceTimeline } from "../../lab-kit/faults/spec";
import type { AnyLab } from "../../lab-kit/page";
import { type JudgedRuns, type Session, SIDES, SMALL_KEY } from "../../lab-kit/page";
import { type Playback, usePlayback } from "../../lab-kit/playback";
import { judgeSide, useRuns } from "../../lab-kit/runs";
import { Side } from "../../lab-kit/Side";
import { Results, Sides, timelineOf } from "../../lab-kit/SideBySide";
import { openSession } from "../../lab-kit/session";
import { href } from "../../platform/route";
import { Prose } from "../../ui/Prose";
import { presenting, useClicker } from "../../ui/presenter";
import { CodePanel } from "./CodePanel";
import { Options, Verdict } from "./Options";
import { markDone } from "./path";
import { StepCard, turnPage } from "./StepCard";
import { type Experiment, figuresOf, rightOption } from "./step";

type AnyExperiment = Experiment<AnyLab>;

export function ExperimentStep({ step, seed }: { step: AnyExperiment; seed: number }): JSX.Element {
  const { page, show } = step;
  const query = `${step.query}&seed=${seed}`;
  const session = useMemo(() => openSession(page, query), [query]);
  const job = useRuns(session, judgeSide);
  const runs = job.value;
  const playback = usePlayback(
    runs,
    (both) => ("sides" in show ? timelineOf(show.sides, both) : traceTimeline(both)),
    (paused) => paused.scrub(0),
  );
  const [chosen, setChosen] = useState<number>();
  const [revealed, setRevealed] = useState(false);
  const observation = useRef<HTMLDivElement>(null);
  const explanation = useRef<HTMLParagraphElement>(null);
  const finished = runs !== undefined && playback.finished.value;
  const right = runs && revealed ? [rightOption(step.predict, runs)] : undefined;

  useEffect(() => {
    if (finished && !presenting.value) setRevealed(true);
  }, [finished, presenting.value]);
  useLayoutEffect(() => {
    if (!right) return;
    markDone(step, right[0] === chosen);
    explanation.current?.scrollIntoView({ block: "nearest" });
  }, [revealed]);
  useEffect(() => {
    if (!runs || chosen === undefined || playback.position.peek() > 0) return;
    observation.current?.scrollIntoView();
    playback.begin();
  }, [runs, chosen]);

  useClicker((direction) => {
    const atStart = playback.position.peek() === 0;
    if (direction > 0 ? finished && revealed : atStart) turnPage(step, direction);
    else if (direction > 0 ? finished : revealed) setRevealed(direction > 0);
    else if ("diagram" in show) playback.step(direction);
    else if (direction > 0 && !playback.playing.peek()) playback.play();
    else playback.scrub(direction > 0 ? 1 : 0);
  });

  const words = step.text();
  return (
    <div class="experiment" data-revealed={revealed}>
      <StepCard
        step={step}
        phase={revealed ? 2 : playback.playing.value || finished || chosen !== undefined ? 1 : 0}
        done={revealed}
      >
        <p class="setup">
          <Prose text={words.setup} />
        </p>
        <Options
          question={words.question}
          options={words.options}
          chosen={chosen}
          right={right}
          onChoose={setChosen}
        />
        {finished && !revealed && presenting.value && (
          <button type="button" class="button primary" onClick={() => setRevealed(true)}>
            {text().reveal}
          </button>
        )}
        <p ref={explanation} class="explanation" role="status">
          {runs && right && (
            <>
              <Verdict chosen={chosen} right={right} />
              <Prose text={words.explain(figuresOf(runs))} />
            </>
          )}
        </p>
      </StepCard>
      <div ref={observation} class="stack observation">
        <Results job={job}>
          {runs && <Observation step={step} session={session} runs={runs} playback={playback} />}
        </Results>
        {runs && "sides" in show && (
          <p class="soft">
            <Prose text={show.sides.legend(runs)} />
          </p>
        )}
        <div class="control-bar card">
          <Transport playback={playback} />
          <a
            class="button"
            href={href(
              page.name,
              "diagram" in show ? `${query}&view=story&${SMALL_KEY}=off` : query,
            )}
          >
            {text().freePlay}
          </a>
        </div>
      </div>
    </div>
  );
}

interface ObservationProps {
  step: AnyExperiment;
  session: Session;
  runs: JudgedRuns;
  playback: Playback;
}

function Observation({ step: { show }, session, runs, playback }: ObservationProps): JSX.Element {
  if ("sides" in show)
    return <Sides session={session} spec={show.sides} runs={runs} playback={playback} readOnly />;
  return (
    <div class="sides diagrams">
      {SIDES.map((side) => (
        <Side key={side} session={session} side={side} broken={runs[side].verdict.broken} readOnly>
          <CodePanel lines={show.code[side]} trace={runs[side].trace} time={playback.time} />
          <Diagram page={session.page} spec={show.diagram} run={runs[side]} time={playback.time} />
        </Side>
      ))}
    </div>
  );
}
