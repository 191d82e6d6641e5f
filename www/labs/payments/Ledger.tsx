import { type ReadonlySignal, useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Account } from "#core";
import { text } from "#messages/payments";
import { euros } from "../../i18n/format";
import { SIDES } from "../../lab-kit/page";
import { figureAt } from "../../lab-kit/runs";
import { Mark, Term } from "../../ui/Prose";
import {
  balanceAt,
  isWrong,
  type PaymentsRun,
  type PaymentsRuns,
  STANDING_TONES,
} from "./accounts";

interface LedgerProps {
  run: PaymentsRun;
  runs: PaymentsRuns;
  time: ReadonlySignal<number>;
  onOpen(customer: number): void;
}

/** What customers believe beside what the bank did. */
export function Ledger({ run, runs, time, onOpen }: LedgerProps): JSX.Element {
  // The same order on both sides, led by the customers for whom either side goes wrong.
  const accounts = useMemo(() => {
    const all = [...runs.a.detail.accounts, ...runs.b.detail.accounts];
    const wronged = new Set(
      all.filter(({ history }) => isWrong(history.at(-1))).map(({ customer }) => customer),
    );
    const rank = ({ customer }: Account): number => Number(!wronged.has(customer));
    return run.detail.accounts.toSorted((a, b) => rank(a) - rank(b));
  }, [runs]);
  const [shown, total] = [run.detail.accounts.at(-1)?.customer ?? 0, Number(run.settings.payments)];

  return (
    <>
      <div class="scroll ledger">
        <table class="table">
          <thead>
            <tr>
              <th scope="col">
                {shown < total ? text().firstOf({ shown, total }) : text().customer}
              </th>
              <Total run={run} time={time} metric="believedCents" label={text().believe} />
              <Total run={run} time={time} metric="chargedCents" label={text().bankCharged} />
            </tr>
          </thead>
          <tbody>
            {accounts.map((account) => (
              <Row
                key={`${run.query} ${account.customer} ${account.order.number}`}
                account={account}
                time={time}
                onOpen={onOpen}
              />
            ))}
          </tbody>
        </table>
      </div>
      {SIDES.some((side) => gap(runs[side])) && <Gap run={run} time={time} />}
    </>
  );
}

function Gap({ run, time }: Pick<LedgerProps, "run" | "time">): JSX.Element {
  return <p class="ledger-gap">{time.value >= run.endUs && gap(run)}</p>;
}

/** What makes up the difference between the two totals. */
function gap({ summary }: PaymentsRun): string {
  const parts = (["overchargedCents", "unconfirmedCents", "unchargedCents"] as const)
    .filter((metric) => summary[metric] > 0)
    .map((metric) => text().gapParts[metric]({ cents: summary[metric] }));
  const cents = summary.chargedCents - summary.believedCents;
  if (parts.length === 0) return "";
  return text().gap({ cents: Math.abs(cents), count: parts.length, parts: parts.join(", ") });
}

function Total({
  run,
  time,
  metric,
  label,
}: Pick<LedgerProps, "run" | "time"> & {
  metric: "believedCents" | "chargedCents";
  label: string;
}): JSX.Element {
  const cents = figureAt(run, metric, time.value) ?? 0;
  return (
    <th scope="col" data-metric={metric} data-value={cents}>
      {label} <b>{euros(cents)}</b>
    </th>
  );
}

function Row({
  account,
  time,
  onOpen,
}: Pick<LedgerProps, "time" | "onOpen"> & { account: Account }): JSX.Element | null {
  // Through a computed value, a row is redrawn when its balance changes and not on every frame.
  const balance = useComputed(() => balanceAt(account, time.value)).value;
  if (!balance) return null;
  const { belief, charges, chargedCents, standing } = balance;
  const tone = STANDING_TONES[standing];
  return (
    <tr data-standing={standing} data-tone={tone}>
      <th scope="row">
        <button
          type="button"
          aria-label={text().openStory({ customer: account.customer })}
          onClick={() => onOpen(account.customer)}
        >
          {`#${account.customer}`}
        </button>
      </th>
      <td>{text().beliefs[belief]({ amount: account.order.cents })}</td>
      <td>
        {tone === "bad" ? (
          <Term tone="bad" text={`${euros(chargedCents)} · ${text().wrong({ charges })}`} />
        ) : (
          charges > 0 && (
            <>
              <Mark tone="money" /> {euros(chargedCents)}
            </>
          )
        )}
      </td>
    </tr>
  );
}
