import type { JSX } from "preact";
import { text } from "#messages/live";
import { euros, number } from "../../i18n/format";
import { Term } from "../../ui/Prose";
import type { Live } from "./server";

export function Ledger({ live: { ledger } }: { live: Live }): JSX.Element {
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
              <th>{text().orderOrKey}</th>
            </tr>
          </thead>
          <tbody>
            {ledger.charges.toReversed().map(({ id, amount, key, order, repeat }) => (
              <tr key={id} data-repeat={repeat}>
                <td>{number(id)}</td>
                <td>{euros(amount * 100)}</td>
                <td title={[order, key ?? text().noKey].filter(Boolean).join(" · ")}>
                  {repeat && (
                    <Term
                      tone={repeat === "known" ? "bad" : "retry"}
                      text={text().repeats[repeat]}
                    />
                  )}{" "}
                  <bdi>{order ?? key ?? (repeat ? "" : "–")}</bdi>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}
