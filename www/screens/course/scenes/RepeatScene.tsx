// One request goes to the server twice, and the learner watches its orders.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { MethodsDetail, Repeated } from "#core";
import { text } from "#messages/stage";
import { language } from "../../../i18n/language";
import { calculate } from "../../../labs/http/calculate";
import { REQUESTS } from "../../../labs/methods/requests";
import { Choices } from "../controls/Choices";
import { type ActorProps, Phone, Server, Sheet } from "../stage/actors";
import type { Beat } from "../stage/beats";
import { Stage } from "../stage/Stage";
import { useReveal } from "../stage/use-reveal";
import type { SceneProps } from "./scene";

/** Request, effect and response. */
const BEATS_EACH = 3;

const after = (request: Repeated, times: number): MethodsDetail =>
  calculate<MethodsDetail>("methods", { request, times }).detail;

const requestLine = (request: Repeated): string =>
  `${after(request, 0).method} ${REQUESTS[request][0]}`;

export function Scene({ attempt, turn, onShown }: SceneProps): JSX.Element {
  const { round, moves } = attempt;
  const asked = new URLSearchParams(round.settings).get("request");
  const request = (asked ?? moves[0] ?? "post") as Repeated;
  const detail = turn.reports[0]?.detail as MethodsDetail;
  const beats = useMemo(
    () => (moves.length > 0 ? exchanges(request, detail) : []),
    [turn, language.value],
  );
  const shown = useReveal(beats, { onShown, story: moves.join() });

  const { actors: names } = text();
  const actors = useMemo(() => {
    const Orders = ({ past }: ActorProps): JSX.Element => {
      const times = Math.floor((past.length + 1) / BEATS_EACH);
      const meant = after(request, Math.min(times, 1)).orders;
      const entries = after(request, times).orders.map(({ id, quantity }) => ({
        tone: meant.some((order) => order.id === id && order.quantity === quantity)
          ? ("good" as const)
          : ("bad" as const),
        words: `#${id}`,
        note: text().items({ count: quantity }),
      }));
      return <Sheet title={text().actors.orders} entries={entries} />;
    };
    return [
      { lane: "customer", name: names.app, Body: Phone },
      { lane: "server", name: names.server, Body: Server },
      { lane: "data", name: names.data, Body: Orders },
    ];
  }, [request, names]);

  const status = detail.responses[Math.floor(shown / BEATS_EACH) - 1]?.status;
  const label = (move: string): JSX.Element => (
    <>
      {requestLine(move as Repeated)} <small>{REQUESTS[move as Repeated][1]}</small>
    </>
  );
  return (
    <>
      <Stage
        world={{ actors }}
        beats={beats}
        shown={shown}
        phoneButton={status && <b>{status}</b>}
      />
      <Choices
        attempt={attempt}
        turn={turn}
        isShown={shown === beats.length}
        {...(!asked && { label })}
      />
    </>
  );
}

function exchanges(request: Repeated, { responses }: MethodsDetail): Beat[] {
  return responses.flatMap(({ status, order, changed }, index): Beat[] => {
    const isRepeat = index > 0;
    const sent = { words: requestLine(request), detail: REQUESTS[request][1] || undefined };
    const effect = {
      words: changed ? text().changes : text().changesNothing,
      flag: changed && isRepeat ? text().secondEffect : undefined,
    };
    const body = order ? ` #${order.id}, ${text().items({ count: order.quantity })}` : "";
    return [
      {
        row: {
          from: "customer",
          to: "server",
          tone: isRepeat ? "retry" : "request",
          weight: "key",
          ...sent,
        },
      },
      {
        row: {
          from: "server",
          to: "data",
          tone: changed ? "money" : "muted",
          weight: "key",
          ...effect,
        },
      },
      {
        row: {
          from: "server",
          to: "customer",
          tone: status < 300 ? "good" : "wait",
          weight: "key",
          words: `${status}${body}`,
        },
      },
    ];
  });
}
