import type { JSX } from "preact";
import type { Account, StoreEntry } from "#core";
import { text } from "#messages/payments";
import { duration } from "../../i18n/format";

/** What the server's idempotency store holds at `us` for these orders. */
export function StoreContents({ accounts, us }: { accounts: Account[]; us: number }): JSX.Element {
  const written = accounts.flatMap(({ store }) => store).filter(({ fromUs }) => fromUs <= us);
  const latest = [...new Map(written.map((entry) => [entry.key, entry])).values()];
  return (
    <p class="row store">
      <b>{text().store}</b>
      {latest.length === 0 && <span class="soft">{text().storeEmpty}</span>}
      {latest.map((entry) => (
        <code key={entry.key}>{`${entry.key} → ${state(entry, us)}`}</code>
      ))}
    </p>
  );
}

function state({ receipt, untilUs }: StoreEntry, us: number): string {
  const words = text().entries;
  if (untilUs === null) return words.claimedForever;
  if (untilUs <= us) return receipt ? words.expired : words.lapsed;
  const left = duration(untilUs - us);
  return receipt ? words.saved({ receipt: receipt.charge, left }) : words.claimed({ left });
}
