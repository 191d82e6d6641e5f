// The same customers, with the same bad luck, without a key and with one.
import "./customers.css";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Account, PaymentsDetail, Report } from "#core";
import { text } from "#messages/stage";
import { SIDES } from "../../../lab-kit/page";
import { Mark } from "../../../ui/Prose";
import { Figure } from "../controls/Figure";
import { Sliders } from "../controls/Sliders";
import type { SceneProps } from "./scene";

export function Scene({ attempt, turn, onShown }: SceneProps): JSX.Element {
  useLayoutEffect(onShown, [turn]);
  return (
    <>
      <div class="pair">
        {SIDES.map((side, index) => (
          <Side
            key={side}
            side={side}
            title={attempt.words.labels[`side-${side}`]}
            report={turn.reports[index] as Report}
          />
        ))}
      </div>
      <Sliders attempt={attempt} />
    </>
  );
}

function Side({
  side,
  title,
  report,
}: {
  side: string;
  title: string | undefined;
  report: Report;
}): JSX.Element {
  const { confirmed = 0, doubleCharged = 0 } = report.summary;
  const { accounts } = report.detail as PaymentsDetail;
  const columns = Math.ceil(Math.sqrt(accounts.length));
  return (
    <section class="card stack customers" data-side={side}>
      <h2>{title}</h2>
      <div class="customers-figures">
        <Figure
          metric="confirmed"
          value={confirmed}
          tone="good"
          label={text().haveReceipt({ count: confirmed })}
        />
        <Figure
          metric="doubleCharged"
          value={doubleCharged}
          tone="bad"
          label={text().overcharged({ count: doubleCharged })}
        />
      </div>
      <div
        class="crowd"
        style={{ "--columns": columns, "--rows": Math.ceil(accounts.length / columns) }}
        aria-hidden="true"
      >
        {accounts.map((account) => (
          <Customer key={account.customer} account={account} />
        ))}
      </div>
    </section>
  );
}

/** A phone with a receipt or without one, and a mark for each charge too many. */
function Customer({ account }: { account: Account }): JSX.Element {
  const { standing, belief, charges = 0 } = account.history.at(-1) ?? {};
  const tone = standing === "double-charged" ? "bad" : belief === "confirmed" ? "good" : "muted";
  return (
    <span data-tone={tone}>
      {tone === "bad" ? `×${charges}` : tone === "good" ? <Mark tone="good" /> : "?"}
    </span>
  );
}
