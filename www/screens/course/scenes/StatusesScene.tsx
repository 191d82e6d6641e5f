// The same requests from two clients. Each request is a row, and each answer to it a block.
import "./customers.css";
import "./statuses.css";
import type { ReadonlySignal } from "@preact/signals";
import type { JSX } from "preact";
import type { HttpDetail, Report } from "#core";
import { text } from "#messages/stage";
import { SIDES } from "../../../lab-kit/page";
import { figureAt } from "../../../lab-kit/runs";
import { EXCHANGE_TONES } from "../../../labs/http/towers";
import { Choices } from "../controls/Choices";
import { Figure } from "../controls/Figure";
import type { SceneProps } from "./scene";
import { useClock } from "./use-clock";

const PLAY_MS = 4_000;

export function Scene(props: SceneProps): JSX.Element {
  const { attempt, turn } = props;
  const { time, finished } = useClock(props, PLAY_MS);
  return (
    <>
      <div class="pair">
        {turn.reports.map((report, index) => (
          <section key={index} class="card stack customers" data-side={SIDES[index]}>
            <h2>{attempt.words.labels[`side-${SIDES[index]}`]}</h2>
            <Answers report={report} time={time} />
          </section>
        ))}
      </div>
      <Choices attempt={attempt} turn={turn} isShown={finished.value} />
    </>
  );
}

function Answers({ report, time }: { report: Report; time: ReadonlySignal<number> }): JSX.Element {
  const { clients } = report.detail as HttpDetail;
  // Before the run, every request has had its first answer.
  const us = Math.max(time.value, ...clients.map(([first]) => first?.answeredUs ?? 0));
  const [served = 0, requests = 0] = ["served", "requests"].map((metric) =>
    figureAt(report, metric, us),
  );
  return (
    <>
      <div class="customers-figures">
        <Figure
          metric="served"
          value={served}
          tone="good"
          label={text().gotThrough({ of: clients.length })}
        />
        <Figure
          metric="requests"
          value={requests}
          tone="request"
          label={text().requests({ count: requests })}
        />
      </div>
      <ol class="statuses">
        {clients.map((attempts, client) => (
          <li key={client}>
            {attempts.map(
              ({ status, exchange, answeredUs }, nth) =>
                answeredUs <= us && (
                  <b key={nth} data-tone={EXCHANGE_TONES[exchange]}>
                    {`${status} `}
                  </b>
                ),
            )}
          </li>
        ))}
      </ol>
    </>
  );
}
