// A verification, step by step.

import type { ComponentChildren, JSX } from "preact";
import type { SignatureDetail } from "#core";
import { text } from "#messages/signature";
import { Icon } from "../../ui/Icon";
import { Prose } from "../../ui/Prose";
import type { Values } from "./experiments";

const BODY_CHARS_SHOWN = 2_000;
const SIGNATURES_SHOWN = 4;
const SIGNATURE_CHARS_SHOWN = 80;
/** A space, a line feed or a tab changes the signature, so each is made visible. */
const WHITE_SPACE: Record<string, string> = { " ": "·", "\n": "\\n\n", "\r": "\\r", "\t": "\\t" };

export function Check({
  values,
  detail,
}: {
  values: Values;
  detail: SignatureDetail;
}): JSX.Element {
  const { rejection, mistake, preamble, expected, offered, ageS, toleranceS } = detail;
  const say = text();
  const genuine = offered.some(({ matches }) => matches);
  const late = rejection === "too-old" || rejection === "too-new";
  const body = values.body.slice(0, BODY_CHARS_SHOWN).split(/([ \n\r\t])/);
  const conclusion = rejection ? say.rejections[rejection] : say.accepted[values.scheme];

  return (
    <>
      <div
        class="signature-verdict"
        role="status"
        data-tone={rejection ? "bad" : "good"}
        data-metric="valid"
        data-value={Number(!rejection)}
        data-reason={rejection}
      >
        <Icon name={rejection ? "warning" : "check"} />
        <b>{rejection ? say.refused : say.valid}</b>
        <p>
          <Prose text={mistake ? say.mistakes[mistake] : conclusion} />
        </p>
      </div>
      <ol class="verification">
        <Step title={say.signedString} note={say.signs[values.scheme]}>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so keys must reach it */}
          <pre class="signed scroll" tabIndex={0}>
            <b>{preamble}</b>
            {body.map((part, index) => (index % 2 ? <i key={index}>{WHITE_SPACE[part]}</i> : part))}
            {values.body.length > BODY_CHARS_SHOWN && "…"}
          </pre>
        </Step>
        <Step title="HMAC-SHA256" note={say.keys[values.scheme]}>
          <pre>{expected?.signature ?? "–"}</pre>
        </Step>
        <Step title={say.compare} note={say.constantTime} passed={genuine}>
          {offered.length === 0 && <pre>–</pre>}
          {offered
            .filter(({ matches }, index) => matches || index < SIGNATURES_SHOWN)
            .map(({ signature, matches }, index) => (
              <pre key={index} class="offered" data-tone={matches ? "good" : "bad"}>
                {signature.slice(0, SIGNATURE_CHARS_SHOWN)}
                <Icon name={matches ? "check" : "close"} />
              </pre>
            ))}
        </Step>
        <Step
          title={say.clock}
          note={
            ageS === null
              ? say.undated
              : (ageS < 0 ? say.ahead : say.ago)({ span: Math.abs(ageS) * 1e6 })
          }
          passed={genuine && ageS !== null ? !late : undefined}
        >
          {ageS !== null && (
            <Clock ageS={ageS} toleranceS={toleranceS} openEnded={values.scheme === "stripe"} />
          )}
        </Step>
      </ol>
    </>
  );
}

interface StepProps {
  title: string;
  note: string;
  passed?: boolean | undefined;
  children: ComponentChildren;
}

function Step({ title, note, passed, children }: StepProps): JSX.Element {
  return (
    <li data-tone={passed === undefined ? "muted" : passed ? "good" : "bad"}>
      <p>
        <b>{title}</b>{" "}
        <span class="soft">
          <Prose text={note} />
        </span>
      </p>
      {children}
    </li>
  );
}

/** The signing time against the window around now. The window is the middle third. */
function Clock({
  ageS,
  toleranceS,
  openEnded,
}: {
  ageS: number;
  toleranceS: number;
  openEnded: boolean;
}): JSX.Element {
  const along = Math.min(Math.max(0.5 - ageS / (6 * toleranceS), 0.01), 0.99);
  return (
    <div class="tolerance" aria-hidden="true">
      <span>{text().tooOld}</span>
      <span class="open">{`± ${toleranceS} s`}</span>
      <span class={openEnded ? "open" : undefined}>{text().future}</span>
      <i style={{ left: `${along * 100}%` }} />
    </div>
  );
}
