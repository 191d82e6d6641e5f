// One client's attempts along a line of time, with the server's outage behind them.
import "../stage/actors.css";
import "./waits.css";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { text } from "#messages/stage";
import { duration } from "../../../i18n/format";
import type { HerdReport } from "../../../labs/herd/report";
import { Icon } from "../../../ui/Icon";
import { Mark } from "../../../ui/Prose";
import { Sliders } from "../controls/Sliders";
import type { SceneProps } from "./scene";
import { TimeAxis } from "./TimeAxis";

/** A narrower hop has no room for its length. */
const LABELLED_SHARE = 0.09;

export function Scene({ attempt, turn, onShown }: SceneProps): JSX.Element {
  useLayoutEffect(onShown, [turn]);
  const { sample, outageUs } = (turn.reports[0] as HerdReport).detail;
  const { trips = [], ending } = sample[0] ?? {};
  const [endMs] = attempt.round.axes ?? [1];
  const limitMs = Number(/lastServedMs<=(\d+)/.exec(attempt.round.goal ?? "")?.[1]);
  const share = (us: number): number => us / (endMs * 1e3);
  const at = (us: number): string => `${100 * share(us)}%`;
  const isServed = ending === "served";

  return (
    <>
      <div class="card waits">
        <div class="waits-phone">
          <div class="phone" data-tone={isServed ? "good" : "bad"}>
            <Icon key={ending} name={isServed ? "check" : "close"} />
            <span>{text().phone[isServed ? "paid" : "failed"]}</span>
          </div>
          <ol class="waits-answers" aria-label={text().story}>
            {trips.map(({ handling, heardUs }, index) => (
              <li key={index} data-tone={handling === "worked" ? "good" : "fault"}>
                <b>
                  <Mark tone={handling === "worked" ? "good" : "fault"} />{" "}
                  {handling === "worked" ? 201 : 503}
                </b>{" "}
                {text().at({ us: heardUs })}
              </li>
            ))}
          </ol>
        </div>
        <div class="waits-line" aria-hidden="true">
          <div class="waits-band" data-tone="fault" style={{ width: at(outageUs[1]) }}>
            {text().downFor({ us: outageUs[1] })}
          </div>
          <div class="waits-band" data-tone="muted" style={{ left: at(limitMs * 1e3), right: 0 }}>
            {text().tooLate}
          </div>
          {trips.map(({ sentUs, handling }, index) => {
            const before = trips[index - 1];
            const hopUs = sentUs - (before?.sentUs ?? sentUs);
            const isLabelled = before && share(hopUs) > LABELLED_SHARE;
            return (
              <div
                key={index}
                class="hop"
                style={{
                  left: at(sentUs - hopUs),
                  width: at(hopUs),
                  "--rise": Math.sqrt(share(hopUs)),
                }}
              >
                {isLabelled && <span>{duration(sentUs - before.heardUs)}</span>}
                <b data-tone={handling === "worked" ? "good" : "fault"}>{index + 1}</b>
              </div>
            );
          })}
        </div>
        <TimeAxis endMs={endMs} class="soft" />
      </div>
      <Sliders attempt={attempt} />
    </>
  );
}
