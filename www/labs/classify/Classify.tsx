// The core's verdict on every common outcome of one request, and a quiz that hides it.
import { text } from "#messages/classify";
import "./classify.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Action, Verdict } from "#core";
import { Control } from "../../lab-kit/controls/Control";
import type { Session, Settings } from "../../lab-kit/page";
import { setParam } from "../../lab-kit/session";
import { Icon } from "../../ui/Icon";
import { Mark, Prose } from "../../ui/Prose";
import type { Tone } from "../../ui/tones";
import { calculate } from "../http/calculate";
import { drawQuestion, OUTCOMES, STATUS_NAMES } from "./outcomes";

const TONES: Record<Action, Tone> = { success: "good", retry: "retry", "give-up": "muted" };

function toneOf({ action, reason }: Verdict): Tone {
  return reason === "unsafe-to-repeat" ? "bad" : TONES[action];
}

interface Quiz {
  right: number;
  asked: number;
  /** To the question on screen. */
  guess?: { question: string; retry: boolean };
}

export function Classify({ session }: { session: Session }): JSX.Element {
  const { settings, query } = session.link.a;
  const [quiz, setQuiz] = useState<Quiz>();
  const judge = (changes: Settings): Verdict =>
    calculate<Verdict>("classify", { ...settings, ...changes }).detail;
  const verdict = judge({});
  const retries = verdict.action === "retry";
  const guess = quiz?.guess?.question === query ? quiz.guess : undefined;
  const hidden = quiz !== undefined && !guess;

  const choose = (changes: Settings): void => {
    for (const [name, value] of Object.entries(changes)) setParam(session, name, String(value));
  };
  const ask = (): void => {
    setQuiz({ right: quiz?.right ?? 0, asked: quiz?.asked ?? 0 });
    choose(drawQuestion());
  };
  const answer = (retry: boolean): void =>
    setQuiz({
      right: (quiz?.right ?? 0) + Number(retry === retries),
      asked: (quiz?.asked ?? 0) + 1,
      guess: { question: query, retry },
    });

  return (
    <>
      <div class="results">
        <div class="classify">
          <section class="card stack question" data-tone={hidden ? "request" : toneOf(verdict)}>
            <p class="soft">{text().sent}</p>
            <p class="exchange">
              <b>{settings.method}</b> {settings.key === "on" ? text().withKey : text().withoutKey}
            </p>
            <p class="soft">{text().got}</p>
            <p class="exchange">
              <Outcome outcome={settings} />
            </p>
            <div
              class="answer stack"
              role="status"
              data-metric="retry"
              data-value={hidden ? undefined : Number(retries)}
            >
              <b>{hidden ? text().wouldYou : text().actions[verdict.action]}</b>
              {!hidden && (
                <p>
                  {guess && (
                    <strong>{guess.retry === retries ? text().right : text().wrong} </strong>
                  )}
                  <Prose text={text().reasons[verdict.reason]} />
                </p>
              )}
            </div>
            <div class="row">
              {/* The first button stays in place, so that the keyboard's focus does too. */}
              <button
                type="button"
                class="button primary"
                onClick={hidden ? () => answer(true) : ask}
              >
                {!hidden && <Icon name="dice" />}
                {hidden ? text().actions.retry : quiz ? text().next : text().quiz}
              </button>
              {quiz && (
                <>
                  <button
                    type="button"
                    class={hidden ? "button primary" : "button"}
                    onClick={hidden ? () => answer(false) : () => setQuiz(undefined)}
                  >
                    {hidden ? text().actions["give-up"] : text().endQuiz}
                  </button>
                  <span class="soft">
                    {quiz.asked > 0 && text().score({ right: quiz.right, asked: quiz.asked })}
                  </span>
                </>
              )}
            </div>
          </section>
          <div class="board">
            {OUTCOMES.map((outcome) => {
              const { action, reason } = judge(outcome);
              const unsafe = reason === "unsafe-to-repeat";
              const tone = toneOf({ action, reason });
              return (
                <button
                  key={Object.values(outcome).join()}
                  type="button"
                  data-tone={hidden ? "request" : tone}
                  aria-pressed={Object.entries(outcome).every(
                    ([name, value]) => settings[name] === value,
                  )}
                  onClick={() => choose(outcome)}
                >
                  <Outcome outcome={outcome} />
                  <span class="action">
                    {hidden ? "?" : <Mark tone={tone} />}{" "}
                    {!hidden && (unsafe ? text().unsafe : text().actions[action])}
                  </span>
                </button>
              );
            })}
          </div>
        </div>
      </div>
      <div class="control-bar card">
        <div class="front-controls">
          {["method", "key", "outcome", ...(settings.outcome === "status" ? ["status"] : [])].map(
            (name) => (
              <Control key={name} session={session} name={name} />
            ),
          )}
        </div>
      </div>
    </>
  );
}

function Outcome({ outcome: settings }: { outcome: Settings }): JSX.Element {
  const { outcome, status, "retry-after": hint } = settings;
  const names: Record<string, string> = text().lab.params.outcome.choices;
  if (outcome !== "status") return <b class="wordy">{names[String(outcome)]}</b>;
  return (
    <>
      <b>{status}</b>{" "}
      <span lang="en">
        {STATUS_NAMES[Number(status)]}
        {hint === "on" && " + Retry‑After"}
      </span>
    </>
  );
}
