// Every message with its payload and its fate. The learner names the cause, and the redrive tells.
import "./on-call.css";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Journey, QueueDetail, Report } from "#core";
import { text as onCall } from "#messages/on-call";
import { text } from "#messages/stage";
import { errorText, letterBody } from "../../../labs/queue/on-call/letter";
import { Mark } from "../../../ui/Prose";
import { Choices } from "../controls/Choices";
import type { SceneProps } from "./scene";

export function Scene({ attempt, turn, onShown }: SceneProps): JSX.Element {
  useLayoutEffect(onShown, [turn]);
  const { messages } = (turn.reports[0] as Report).detail as QueueDetail;
  const dead = turn.figures.dead ?? 0;
  return (
    <>
      <div class="card letters">
        <table class="table">
          <caption data-tone={dead > 0 ? "fault" : "good"} data-metric="dead" data-value={dead}>
            {dead > 0 ? onCall().alarm({ count: dead }) : onCall().quiet}
          </caption>
          <thead>
            <tr>
              <th scope="col">{text().payload}</th>
              <th scope="col">{text().fate}</th>
            </tr>
          </thead>
          <tbody key={attempt.moves.join()}>
            {messages.map((journey, index) => (
              <Letter key={index} order={index + 1} journey={journey} />
            ))}
          </tbody>
        </table>
      </div>
      <div class="diagnoses">
        <Choices attempt={attempt} turn={turn} />
      </div>
    </>
  );
}

function Letter({ order, journey }: { order: number; journey: Journey }): JSX.Element {
  const { payload, repair, history, deaths } = journey;
  const { order: _, coupon: __, ...fields } = letterBody(order, repair?.payload ?? payload);
  const isDead = history.at(-1)?.place === "dead";
  const tone = isDead ? "fault" : "good";
  const hasReturned = deaths.length > Number(isDead);
  const fate = isDead ? errorText(deaths.at(-1)?.errors.at(-1)) : text().zones.done;
  return (
    <tr data-tone={tone} data-returned={hasReturned || undefined}>
      <td>
        <code>
          {Object.entries(fields)
            .map(([name, value]) => `${name}:${JSON.stringify(value)}`)
            .join(" ")}
        </code>
      </td>
      <td>
        <Mark tone={tone} /> {hasReturned ? text().afterRedrive({ fate }) : fate}
      </td>
    </tr>
  );
}
