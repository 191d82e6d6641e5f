// One header, read by `parseInt` and by the core.

import { text } from "#messages/retry-after";
import { word } from "../../i18n/wording";
import "./retry-after.css";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Problem, RetryAfterDetail } from "#core";
import { duration } from "../../i18n/format";
import { Control } from "../../lab-kit/controls/Control";
import type { Session, SideName } from "../../lab-kit/page";
import { BrokenBadge } from "../../lab-kit/Side";
import { setParam } from "../../lab-kit/session";
import { ProblemText } from "../../ui/ProblemText";
import { Mark, Prose } from "../../ui/Prose";
import type { Tone } from "../../ui/tones";
import { calculate } from "../http/calculate";

const EXAMPLES = [
  "30",
  "Sun, 06 Nov 1994 08:49:37 GMT",
  "Sunday, 06-Nov-94 08:49:37 GMT",
  "Sun Nov  6 08:49:37 1994",
  "0.5",
  "soon",
  "-1",
  "2147484",
];
/** Where the right wait ends on a track. */
const WAIT_SHARE = 0.8;

export function RetryAfter({ session }: { session: Session }): JSX.Element {
  const { settings } = session.link.a;
  const [problem, setProblem] = useState<Problem>();
  const set = (value: string): void => setProblem(setParam(session, "value", value));
  const { summary, detail } = calculate<RetryAfterDetail>("retry-after", {
    ...settings,
    seed: session.link.seed,
  });
  const { valid, givesUp, waitMs = 0, parseIntMs = 0 } = summary;
  const say = text();
  const wait = detail.form === "saturated" ? "∞" : duration(waitMs * 1e3);
  const zone = waitMs === 0 ? undefined : valid ? say.stayAway({ span: wait }) : say.backoff;
  const along = (ms: number): number => Math.min(1, (ms / Math.max(waitMs, 100)) * WAIT_SHARE);

  return (
    <>
      <div class="card stack hint-input">
        <label>
          Retry-After:
          <input
            type="text"
            autocomplete="off"
            spellcheck={false}
            value={settings.value}
            onInput={(event) => set(event.currentTarget.value)}
          />
        </label>
        {problem && (
          <p role="alert">
            <ProblemText problem={problem} />
          </p>
        )}
        <div class="row">
          {EXAMPLES.map((example) => (
            <button
              key={example}
              type="button"
              class={example === settings.value ? "button small primary" : "button small"}
              onClick={() => set(example)}
            >
              {example}
            </button>
          ))}
        </div>
      </div>
      <div class="results">
        <div class="sides" key={settings.value}>
          <Reading
            side="a"
            title={<code>parseInt(value) * 1000</code>}
            tone={detail.parseInt === "right" ? "good" : "bad"}
            zone={zone}
            along={along(parseIntMs)}
            why={word(say.parseInt, { type: detail.parseInt, parsed: String(detail.parsed) })}
          >
            <span data-metric="parseIntMs" data-value={parseIntMs}>
              {say.retriesAfter} <b>{duration(parseIntMs * 1e3)}</b>
            </span>
          </Reading>
          <Reading
            side="b"
            title={say.strict}
            tone="good"
            zone={zone}
            along={givesUp ? undefined : along(waitMs)}
            why={`${say.forms[detail.form]} ${givesUp ? say.pastDeadline : ""}`}
          >
            <span data-metric="waitMs" data-value={waitMs}>
              {!givesUp && say.retriesAfter} <b>{givesUp ? say.givesUp : wait}</b>
            </span>
          </Reading>
        </div>
      </div>
      <div class="control-bar card">
        <Control session={session} name="now" compact />
        <code>{new Date(Number(settings.now) * 1e3).toUTCString()}</code>
        <div class="front-controls">
          <Control session={session} name="deadline-ms" />
        </div>
      </div>
    </>
  );
}

interface ReadingProps {
  side: SideName;
  title: ComponentChildren;
  tone: Tone;
  /** Names the stretch of time in which a retry is too early, if there is one. */
  zone: string | undefined;
  /** Where on the track the retry leaves, if it does. */
  along: number | undefined;
  why: string;
  children: ComponentChildren;
}

function Reading({ side, title, tone, zone, along, why, children }: ReadingProps): JSX.Element {
  return (
    <section class="card stack parsed" data-side={side} data-tone={tone}>
      <div class="side-head">
        <h2>{title}</h2>
        {side === "a" && <BrokenBadge />}
      </div>
      <p class="result">{children}</p>
      <div
        class="track"
        aria-hidden="true"
        style={{ "--zone": `${WAIT_SHARE * 100}%`, "--along": along }}
      >
        {zone && <span class="zone">{zone}</span>}
        {along !== undefined && (
          <span class="runner">
            <Mark tone={tone === "bad" ? "bad" : "retry"} />
          </span>
        )}
      </div>
      <p role="status">
        <Prose text={why} />
      </p>
    </section>
  );
}
