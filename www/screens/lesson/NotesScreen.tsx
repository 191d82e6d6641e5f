// The second window: what the instructor sees and the class does not.
import "./lesson.css";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { text } from "#messages/lesson";
import { Icon, IconButton } from "../../ui/Icon";
import { directionOf, presenting } from "../../ui/presenter";
import { minuteOf } from "./lesson";
import { type Call, OWN_ORIGIN } from "./notes-window";
import { type Running, readRunning } from "./running";
import { stepTitle } from "./steps";

function call(message: Call): void {
  window.opener?.postMessage(message, OWN_ORIGIN);
}

function useProjector(): Running | undefined {
  const [given, setGiven] = useState<Running>();
  useEffect(() => {
    // A new window starts with a copy of its opener's storage.
    presenting.value = false;
    const listening = new AbortController();
    const onMessage = ({ source, data }: MessageEvent): void => {
      if (source === window.opener) setGiven(readRunning(data?.running));
    };
    const onKey = (event: KeyboardEvent): void => {
      const direction = directionOf(event);
      if (!direction) return;
      event.preventDefault();
      call(direction);
    };
    addEventListener("message", onMessage, { signal: listening.signal });
    addEventListener("keydown", onKey, { signal: listening.signal });
    // Each reply also redraws the timer.
    const timer = setInterval(() => (window.opener ? call("hello") : setGiven(undefined)), 1_000);
    call("hello");
    return () => {
      listening.abort();
      clearInterval(timer);
    };
  }, []);
  return given;
}

export function NotesScreen(): JSX.Element {
  const given = useProjector();
  if (!given) return <h1 class="notice">{text().notes.none}</h1>;

  const { lesson, index, startedMs } = given;
  const [step, next] = lesson.steps.slice(index);
  const seconds = Math.max(0, Math.floor((Date.now() - startedMs) / 1e3));
  const minute = Math.floor(seconds / 60);
  const [from, to] = [minuteOf(lesson, index), minuteOf(lesson, index + 1)];
  const late = Math.max(minute - to, 0);
  return (
    <div class="notes stack fill">
      <div class="row">
        <b role="timer">{`${minute}:${String(seconds % 60).padStart(2, "0")}`}</b>
        <IconButton
          icon="reset"
          label={text().notes.restart}
          onClick={() => call("restart-timer")}
        />
        <span class="fill soft">{text().notes.planned({ from, to, total: minuteOf(lesson) })}</span>
        {late > 0 && (
          <span class="badge" data-tone="bad">
            {text().notes.late({ late })}
          </span>
        )}
      </div>
      <section class="card stack" aria-live="polite">
        <span class="soft">{text().place({ nth: index + 1, total: lesson.steps.length })}</span>
        <h1>{stepTitle(step?.link ?? "")}</h1>
        <p class="note">{step?.note}</p>
      </section>
      <div class="row">
        <p class="fill" data-next>
          {next ? text().notes.next({ title: stepTitle(next.link) ?? "" }) : text().notes.last}
        </p>
        <button type="button" class="button" onClick={() => call(-1)}>
          <Icon name="back" />
          {text().notes.back}
        </button>
        <button type="button" class="button primary" onClick={() => call(1)}>
          {text().notes.forward}
          <Icon name="next" />
        </button>
      </div>
    </div>
  );
}
