// Five servers that start alike, each sent its own request again and again.
import { text } from "#messages/methods";
import "./methods.css";
import type { JSX } from "preact";
import type { MethodsDetail, Repeated, Repetition } from "#core";
import { number } from "../../i18n/format";
import { Control } from "../../lab-kit/controls/Control";
import type { Session } from "../../lab-kit/page";
import { Caption } from "../../lab-kit/SideBySide";
import { paramNamed, setParam } from "../../lab-kit/session";
import { Icon } from "../../ui/Icon";
import { Mark, Prose } from "../../ui/Prose";
import { calculate } from "../http/calculate";
import { REQUESTS } from "./requests";

/** The requests that write. */
const SHOWN: Repeated[] = ["put", "delete", "patch-set", "patch-add", "post"];
/** Beside the first response, which is the one that differs. */
const LATEST_SHOWN = 3;
const ORDERS_SHOWN = 5;
const UNITS_SHOWN = 13;

export function Methods({ session }: { session: Session }): JSX.Element {
  const times = Number(session.link.a.settings.times);
  const { kind } = paramNamed(session.lab, "times");
  const send = (total: number): void => void setParam(session, "times", String(total));
  return (
    <>
      <div class="results">
        <div class="methods">
          {SHOWN.map((request) => (
            <Server key={request} request={request} times={times} />
          ))}
        </div>
      </div>
      <Caption>
        <Prose text={text().caption({ times })} />
      </Caption>
      <div class="control-bar card">
        <div class="transport send">
          <button
            type="button"
            class="button primary"
            disabled={kind.type === "number" && times >= kind.max}
            onClick={() => send(times + 1)}
          >
            <Icon name="retry" /> {times === 0 ? text().send : text().sendAgain}
          </button>
          <button type="button" class="button" onClick={() => send(0)}>
            <Icon name="reset" /> {text().reset}
          </button>
        </div>
        <div class="front-controls">
          <Control session={session} name="times" />
        </div>
      </div>
    </>
  );
}

function Server({ request, times }: { request: Repeated; times: number }): JSX.Element {
  const after = (sent: number) => calculate<MethodsDetail>("methods", { request, times: sent });
  const { summary, detail } = after(times);
  const intended = after(Math.min(times, 1)).detail.orders;
  const [path, body] = REQUESTS[request];
  const hidden = detail.orders.length - ORDERS_SHOWN;

  return (
    <section
      class="card stack"
      data-request={request}
      data-tone={times < 2 ? "muted" : summary.sameEffect ? "good" : "bad"}
    >
      <h2>
        {detail.method} <code>{path}</code>
        <small>{body}</small>
      </h2>
      <h3>{text().responses}</h3>
      <ol class="responses">
        {detail.responses.map(
          (response, index) =>
            (index === 0 || index >= times - LATEST_SHOWN) && (
              <Answer key={index} nth={index + 1} response={response} />
            ),
        )}
      </ol>
      <h3>{text().server}</h3>
      <ul class="shelf">
        {detail.orders.slice(0, ORDERS_SHOWN).map(({ id, quantity }) => {
          const meant = intended.find((order) => order.id === id)?.quantity ?? 0;
          return (
            <li key={id} data-tone={quantity > meant ? "bad" : "good"}>
              {`#${id}`}
              <span class="visually-hidden">{`: ${quantity}`}</span>
              {Array.from({ length: Math.min(quantity, UNITS_SHOWN) }, (_, unit) => (
                <Mark key={unit} tone={unit < meant ? "good" : "bad"} />
              ))}
              {quantity > UNITS_SHOWN && `+${quantity - UNITS_SHOWN}`}
            </li>
          );
        })}
        {hidden > 0 && <li data-tone="bad">{`+${number(hidden)}`}</li>}
        {detail.orders.length === 0 && <li data-tone="muted">{text().empty}</li>}
      </ul>
      <p class="effects" data-metric="effects" data-value={summary.effects}>
        <b>{summary.effects}</b> {text().effects({ count: summary.effects ?? 0 })}
      </p>
      <p class="soft promise">{detail.promised ? text().promised : text().unpromised}</p>
    </section>
  );
}

function Answer({
  nth,
  response: { status, order, changed },
}: {
  nth: number;
  response: Repetition;
}): JSX.Element {
  return (
    <li data-tone={!changed ? "muted" : nth === 1 ? "good" : "bad"}>
      <span>{`${nth}.`}</span>
      <b>{status}</b>
      <span>{order && `#${order.id} × ${order.quantity}`}</span>
      <small>{changed ? text().changed : text().unchanged}</small>
    </li>
  );
}
