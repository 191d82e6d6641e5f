// Secrets are pasted here, so the values live in this component alone: never in the address, never
// in storage, and out of reach of autofill and spell checkers.
import { text } from "#messages/signature";
import "./signature.css";
import type { JSX, TargetedClipboardEvent } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Scheme, SignatureDetail } from "#core";
import type { Session } from "../../lab-kit/page";
import { callCore } from "../../platform/core/pool";
import { problemOf } from "../../platform/core/protocol";
import { useJob } from "../../platform/core/use-job";
import { Icon } from "../../ui/Icon";
import { ProblemText } from "../../ui/ProblemText";
import { Check } from "./Check";
import { EXPERIMENTS, type Experiment, sign, suits, toQuery, type Values } from "./experiments";

const SCHEMES: Record<Scheme, string> = {
  standard: "Standard Webhooks",
  stripe: "Stripe",
  github: "GitHub",
};
const PRIVATE = { autocomplete: "off", autocapitalize: "off", spellcheck: false } as const;

function presentTime(): string {
  return String(Math.floor(Date.now() / 1e3));
}

export function Bench({ session: { link } }: { session: Session }): JSX.Element {
  return (
    <Workbench
      key={link.a.query}
      linked={{ ...link.a.settings, now: String(link.a.settings.now) } as Values}
    />
  );
}

function Workbench({ linked }: { linked: Values }): JSX.Element {
  const [base, setBase] = useState(linked);
  const [experiment, setExperiment] = useState<Experiment>();
  const [headerTyped, setHeaderTyped] = useState(false);
  const [clockTyped, setClockTyped] = useState(false);
  /** The last delivery that the bench itself supplied, which has a clock to go with it. */
  const [example, setExample] = useState(linked);
  const values = useMemo(
    () => (experiment ? { ...base, ...EXPERIMENTS[experiment](base) } : base),
    [base, experiment],
  );
  const query = useMemo(() => toQuery(values), [values]);
  const job = useJob(query, async (options) => {
    const { detail } = await callCore("report", ["signature", query], options);
    return { values, detail: detail as SignatureDetail };
  });
  const problem = problemOf(job.error);
  if (job.error !== undefined && !problem) throw job.error;

  const adopt = (next: Values): void => {
    setBase(next);
    setExperiment(undefined);
  };
  const edit = (name: keyof Values, value: string): void => {
    const typed = name === "header" ? value !== example.header : headerTyped;
    setHeaderTyped(typed);
    if (name === "now") setClockTyped(true);
    // A signature from outside was made in real time, so the real clock judges it.
    const now = typed ? presentTime() : name === "header" ? example.now : values.now;
    adopt({ ...values, ...(!clockTyped && { now }), [name]: value });
  };
  const followRealClock = (): void => {
    setClockTyped(false);
    adopt({ ...values, now: presentTime() });
  };
  const adoptSigned = (next: Values): void => {
    const signed = { ...next, header: sign(next) ?? next.header };
    setHeaderTyped(false);
    setExample(signed);
    adopt(signed);
  };
  const chooseScheme = (scheme: Scheme): void =>
    (headerTyped ? adopt : adoptSigned)({ ...base, scheme });
  const signAfresh = (): void => adoptSigned({ ...values, timestamp: values.now });
  // A text area turns CRLF into LF, and the signature covers every byte.
  const pasteBody = (event: TargetedClipboardEvent<HTMLTextAreaElement>): void => {
    const { selectionStart, selectionEnd, value } = event.currentTarget;
    const pasted = event.clipboardData?.getData("text/plain") ?? "";
    if (selectionEnd - selectionStart < value.length || !pasted.includes("\r")) return;
    event.preventDefault();
    edit("body", pasted);
  };
  const field = (name: keyof Values, label = text().lab.params[name]?.label): JSX.Element => (
    <label data-param={name} data-changed={values[name] !== base[name] || undefined}>
      {label}
      <input
        type="text"
        {...PRIVATE}
        value={values[name]}
        onInput={(event) => edit(name, event.currentTarget.value)}
      />
    </label>
  );

  return (
    <>
      <div class="results">
        <div class="sides bench">
          <section class="card stack" aria-label={text().received}>
            <div class="row">
              <h2>{text().received}</h2>
              <div class="segmented">
                {Object.entries(SCHEMES).map(([scheme, name]) => (
                  <button
                    key={scheme}
                    type="button"
                    aria-pressed={values.scheme === scheme}
                    onClick={() => chooseScheme(scheme as Scheme)}
                  >
                    {name}
                  </button>
                ))}
              </div>
            </div>
            {values.scheme === "standard" && (
              <div class="row">
                {field("id")}
                {field("timestamp")}
              </div>
            )}
            {field("header", job.value?.detail.headerName)}
            <label
              class="body"
              data-param="body"
              data-changed={values.body !== base.body || undefined}
            >
              {text().lab.params.body?.label}
              <textarea
                {...PRIVATE}
                value={values.body}
                onPaste={pasteBody}
                onInput={(event) => edit("body", event.currentTarget.value)}
              />
            </label>
            {field("secret")}
            <div class="row">
              {field("now")}
              <button type="button" class="button" onClick={followRealClock}>
                {text().presentTime}
              </button>
            </div>
            <p class="soft">{text().privacy}</p>
          </section>
          <section class="card stack" aria-label={text().check} aria-busy={job.busy}>
            {problem ? (
              <p role="alert">
                <ProblemText problem={problem} />
              </p>
            ) : (
              job.value && <Check {...job.value} />
            )}
          </section>
        </div>
      </div>
      <div class="card row">
        <b>{text().tryThis}</b>
        {(Object.keys(EXPERIMENTS) as Experiment[]).map((name) => (
          <button
            key={name}
            type="button"
            class={name === experiment ? "button primary" : "button"}
            aria-pressed={name === experiment}
            disabled={!suits(name, values.scheme)}
            onClick={() => setExperiment(name === experiment ? undefined : name)}
          >
            {text().experiments[name]}
          </button>
        ))}
        <button type="button" class="button bar-actions" onClick={signAfresh}>
          <Icon name="check" /> {text().sign}
        </button>
      </div>
    </>
  );
}
