import { nice } from "d3-array";
import { Fragment, type JSX } from "preact";
import type { Operation, Remark, Visit } from "#core";
import { duration, euros, number } from "../../i18n/format";
import { word } from "../../i18n/wording";
import { Mark, Term } from "../../ui/Prose";
import type { Tone } from "../../ui/tones";
import type { Live } from "./server";
import { rejections, remarks, text } from "./strings";

const SPAN_MIN_US = 2e6;
/** A key that comes back an hour later must not flatten every other row. */
const SPAN_SHARED_MAX_US = 40e6;

const REMARK_TONES: Record<Remark["type"], Tone> = {
  "charged-again": "bad",
  "no-key": "muted",
  "key-reused": "bad",
  early: "bad",
  "no-backoff": "bad",
  "flat-backoff": "retry",
  unconfirmed: "wait",
  deduplicated: "good",
};

export function Timeline({ live }: { live: Live }): JSX.Element {
  const operations = live.operations.toSorted((a, b) => b.id - a.id);
  const spans = operations.map((operation) => spanUs(operation, live.nowUs));
  const longestUs = Math.max(SPAN_MIN_US, ...spans.filter((us) => us <= SPAN_SHARED_MAX_US));
  const [, sharedUs] = nice(0, longestUs, 4);
  const isClass = new Set(operations.map(({ client }) => client)).size > 1;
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
              <dt>{text()[metric][value === 1 ? 0 : 1]}</dt>
              <dd>
                <b>{number(value)}</b>
              </dd>
            </div>
          ))}
        </dl>
      </div>
      {operations.length === 0 ? (
        <p class="soft live-empty">{text().empty}</p>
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
          {operations.some(({ key, requests }) => key === null && requests > 1) && (
            <p class="soft">{text().guess}</p>
          )}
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
  const { key, amount, client, visits, requests } = operation;
  const name = key ?? (amount === null ? text().unreadable : text().noKey);
  const trackUs = Math.max(sharedUs, spanUs(operation, nowUs));
  return (
    <li class="live-row">
      <div class="live-name">
        {amount !== null && <b>{euros(amount * 100)}</b>}
        <bdi title={name}>{name}</bdi>
        {isClass && <span>{client}</span>}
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
        {requests > visits.length && ` ${text().omitted(requests - visits.length)}`}
        {trackUs > sharedUs && ` (${text().squeezed})`}
        {operation.remarks.map((remark) => (
          <span
            key={remark.type}
            class="badge"
            data-tone={REMARK_TONES[remark.type]}
            data-remark={remark.type}
          >
            {word(remarks(), remark)}
          </span>
        ))}
      </p>
    </li>
  );
}

/** What became of a request, in order: the server's work, then a receipt that went astray. */
function steps({ handling, delivery, status, rejection }: Visit): [Tone, string][] {
  const isLost = delivery === "dropped" || delivery === "abandoned";
  const lost: [Tone, string][] = isLost ? [["fault", text()[delivery]]] : [];
  if (rejection) return [["fault", `${status} ${rejections()[rejection]}`]];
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
