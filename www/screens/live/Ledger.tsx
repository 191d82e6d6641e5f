import type { JSX } from "preact";
import { euros, number } from "../../i18n/format";
import { Term } from "../../ui/Prose";
import type { Live } from "./server";
import { text } from "./strings";

export function Ledger({ live: { ledger, operations } }: { live: Live }): JSX.Element {
  const repeats = operations.flatMap(({ visits }) =>
    visits
      .filter((visit) => visit.handling === "charged")
      .slice(1)
      .map((visit) => visit.charge),
  );
  return (
    <section class="card stack live-ledger">
      <div class="row live-head">
        <h2>{text().ledger}</h2>
        <b class="term" data-tone="money" data-metric="total" data-value={ledger.total}>
          {euros(ledger.total * 100)}
        </b>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <div class="scroll fill" tabIndex={0}>
        <table class="table">
          <thead>
            <tr>
              <th>#</th>
              <th>{text().amount}</th>
              <th>{text().key}</th>
            </tr>
          </thead>
          <tbody>
            {ledger.charges.toReversed().map(({ id, amount, key }) => (
              <tr key={id}>
                <td>{number(id)}</td>
                <td>{euros(amount * 100)}</td>
                <td title={key ?? text().noKey}>
                  {repeats.includes(id) ? <Term tone="bad" text={text().repeat} /> : (key ?? "–")}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}
