import { nice } from "d3-array";
import { Fragment, type JSX } from "preact";
import type { Operation, Remark, Visit } from "#core";
import { text } from "#messages/live";
import { duration, euros, number } from "../../i18n/format";
import { word } from "../../i18n/wording";
import { CopyField } from "../../ui/CopyField";
import { Mark, Prose, Term } from "../../ui/Prose";
import type { Tone } from "../../ui/tones";
import type { Live } from "./server";

const SPAN_MIN_US = 2e6;
/** A key that comes back an hour later must not flatten every other row. */
const SPAN_SHARED_MAX_US = 40e6;

const REMARK_TONES: Record<Remark["type"], Tone> = {
  "charged-again": "bad",
  "maybe-repeated": "retry",
  "no-key": "muted",
  "key-changed": "retry",
  "key-reused": "bad",
  early: "bad",
  "no-backoff": "bad",
  "flat-backoff": "retry",
  unconfirmed: "wait",
  deduplicated: "good",
};

export function Timeline({ live, url }: { live: Live; url: string }): JSX.Element {
  const operations = live.operations.toSorted((a, b) => b.id - a.id);
  const spans = operations.map((operation) => spanUs(operation, live.nowUs));
  const longestUs = Math.max(SPAN_MIN_US, ...spans.filter((us) => us <= SPAN_SHARED_MAX_US));
  const [, sharedUs] = nice(0, longestUs, 4);
  const isClass = live.scope === "everyone" && live.isClass;
  const figures = [
    ["requests", live.requests],
    ["charges", live.ledger.count],
    ["replays", live.replays],
  ] as const;

  return (
    <section class="card stack live-timeline">
      <div class="row live-head">
        <h2>{text().timeline}</h2>
        <dl class="figures">
          {figures.map(([metric, value]) => (
            <div key={metric} class="figure" data-metric={metric} data-value={value}>
              <dt>{text().figures[metric]({ count: value })}</dt>
              <dd>
                <b>{number(value)}</b>
              </dd>
            </div>
          ))}
        </dl>
      </div>
      {operations.length === 0 ? (
        <div class="stack live-empty">
          <p class="soft">{text().empty}</p>
          <CopyField label={text().endpoint} value={url} />
          <p class="soft">
            <Prose text={text().sendOrder} />
          </p>
          {live.sharesAddress && <p class="soft">{text().sharedAddress}</p>}
        </div>
      ) : (
        <>
          <div class="live-axis soft" aria-hidden="true">
            <span>0</span>
            <span>{text().sinceFirst}</span>
            <span>{duration(sharedUs)}</span>
          </div>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
          <ol class="scroll fill" tabIndex={0} aria-label={text().timeline}>
            {operations.map((operation) => (
              <Row key={operation.id} {...{ operation, sharedUs, isClass }} nowUs={live.nowUs} />
            ))}
          </ol>
          {live.sharesAddress && <p class="soft">{text().sharedAddress}</p>}
        </>
      )}
    </section>
  );
}

function spanUs({ visits }: Operation, nowUs: number): number {
  return Math.max(...visits.map((visit) => visit.endedUs ?? nowUs)) - (visits[0]?.atUs ?? 0);
}

interface RowProps {
  operation: Operation;
  sharedUs: number;
  nowUs: number;
  isClass: boolean;
}

function Row({ operation, sharedUs, nowUs, isClass }: RowProps): JSX.Element {
  const { key, order, amount, client, visits, requests, guessed } = operation;
  const name = order ?? key ?? (amount === null ? text().unreadable : text().noKey);
  const trackUs = Math.max(sharedUs, spanUs(operation, nowUs));
  return (
    <li class="live-row">
      <div class="live-name">
        {amount !== null && <b>{euros(amount * 100)}</b>}
        <bdi title={[order, key].filter(Boolean).join(" · ")}>{name}</bdi>
        {isClass && <span title={client}>{client}</span>}
      </div>
      <Track visits={visits} trackUs={trackUs} nowUs={nowUs} />
      <p class="live-steps">
        {visits.map((visit, index) => (
          <Fragment key={visit.number}>
            {index > 0 && " › "}
            {visit.waitedUs !== null && (
              <>
                <Term tone="wait" text={duration(visit.waitedUs)} />
                {" › "}
              </>
            )}
            <Steps visit={visit} />
          </Fragment>
        ))}
        {requests > visits.length && ` ${text().omitted({ count: requests - visits.length })}`}
        {trackUs > sharedUs && ` (${text().squeezed})`}
        {guessed && (
          <span class="badge" data-tone="muted" data-remark="guess">
            {text().guess}
          </span>
        )}
        {operation.remarks.map((remark) => (
          <span
            key={remark.type}
            class="badge"
            data-tone={
              guessed && REMARK_TONES[remark.type] === "bad" ? "retry" : REMARK_TONES[remark.type]
            }
            data-remark={remark.type}
          >
            {remarkText(remark, guessed)}
          </span>
        ))}
      </p>
    </li>
  );
}

function remarkText(remark: Remark, guessed: boolean): string {
  const { remarks } = text();
  return word(
    {
      ...remarks,
      "charged-again": ({ charges }) => remarks["charged-again"]({ charges, guessed }),
      early: ({ waitedUs, askedS }) => remarks.early({ waitedUs, askedUs: askedS * 1e6 }),
    },
    remark,
  );
}

/** What became of a request, in order: the server's work, then a receipt that went astray. */
function steps({ handling, delivery, status, rejection }: Visit): [Tone, string][] {
  const isLost = delivery === "dropped" || delivery === "abandoned";
  const lost: [Tone, string][] = isLost ? [["fault", text()[delivery]]] : [];
  if (rejection) return [["fault", `${status} ${text().rejections[rejection]}`]];
  if (handling === "running") return [["request", text().running], ...lost];
  const answer = isLost ? "" : `${status} `;
  if (handling === "charged") return [["money", answer + text().charged], ...lost];
  return [["good", answer + text().replayed], ...lost];
}

function Steps({ visit }: { visit: Visit }): JSX.Element {
  return (
    <span class="live-step">
      {steps(visit).map(([tone, words]) => (
        <Term key={tone} tone={tone} text={words} />
      ))}
      {visit.retryAfterS !== null && (
        <>
          {" "}
          <span class="live-asked">Retry-After: {visit.retryAfterS}</span>
        </>
      )}
    </span>
  );
}

/** The picture of what the row's text says. */
function Track({
  visits,
  trackUs,
  nowUs,
}: {
  visits: Visit[];
  trackUs: number;
  nowUs: number;
}): JSX.Element {
  const startUs = visits[0]?.atUs ?? 0;
  const place = (fromUs: number, lengthUs: number) => ({
    left: `${((fromUs - startUs) / trackUs) * 100}%`,
    width: `${(lengthUs / trackUs) * 100}%`,
  });
  return (
    <div class="live-track" aria-hidden="true">
      {visits.map((visit, index) => {
        const { atUs, endedUs, waitedUs, retryAfterS } = visit;
        return (
          <Fragment key={visit.number}>
            {retryAfterS !== null && (
              <span
                class="live-asked"
                style={place(atUs, Math.min(retryAfterS * 1e6, startUs + trackUs - atUs))}
              />
            )}
            {waitedUs !== null && (
              <span class="live-wait" style={place(atUs - waitedUs, waitedUs)} />
            )}
            <span
              class="live-visit"
              data-tone={index ? "retry" : "request"}
              style={place(atUs, (endedUs ?? nowUs) - atUs)}
            >
              <span>
                {steps(visit).map(([tone]) => (
                  <Mark key={tone} tone={tone} />
                ))}
              </span>
            </span>
          </Fragment>
        );
      })}
    </div>
  );
}
