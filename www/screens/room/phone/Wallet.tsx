// The Pay button. Its requests are real, and it waits between them as the core's policy says.
import "../../course/stage/actors.css";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { RoomWallet } from "#core";
import { text } from "#messages/room";
import { text as stageText } from "#messages/stage";
import { euros } from "../../../i18n/format";
import { Icon } from "../../../ui/Icon";
import type { Tone } from "../../../ui/tones";
import { type Entry, Sheet } from "../../course/stage/actors";
import { line } from "./session";

const BUZZ_MS = 120;
const REJOIN_US = 1e6;

/** `waitUs` is set once the attempt has failed. */
interface Try {
  attempt: number;
  waitUs?: number;
}

type Ending = "paid" | "gave-up";

interface WalletProps {
  turn: number;
  isHerd: boolean;
  wallet: RoomWallet;
}

/** Ends with nothing if the room has moved on. */
async function pay(
  { turn, isHerd, wallet }: WalletProps,
  tell: (now: Try) => void,
  signal: AbortSignal,
): Promise<Ending | undefined> {
  // The same for every attempt at this payment, even after a reload.
  const headers: Record<string, string> =
    !isHerd && wallet.isMended ? { "Idempotency-Key": `order-${turn}` } : {};
  for (let attempt = wallet.account.attempts; !signal.aborted; ) {
    tell({ attempt });
    // A herd can then be heard.
    navigator.vibrate?.(BUZZ_MS);
    // Only the request that the hung server holds is waited for without end.
    const isHeld = isHerd && attempt === 0;
    const sentMs = performance.now();
    const response = await line.post("pay", { turn }, { headers, ...(isHeld && { signal }) });
    if (response?.ok) return "paid";
    if (response?.status === 409) break;

    // If the Wi-Fi dropped it, rather than the crash, it takes its place in the herd again.
    const isDropped = isHeld && !response;
    const waitUs = isDropped ? REJOIN_US : wallet.waitsUs[attempt];
    if (waitUs === undefined) return "gave-up";
    tell({ attempt, waitUs });
    // The round trip counts towards the wait, or a slow Wi-Fi would add up to a jitter of its own.
    const spentMs = isHeld ? 0 : performance.now() - sentMs;
    await new Promise((resolve) => setTimeout(resolve, waitUs / 1000 - spentMs));
    if (!isDropped) attempt++;
  }
  return undefined;
}

const TONES = {
  ready: "muted",
  watching: "muted",
  silent: "muted",
  sending: "request",
  waiting: "fault",
  paid: "good",
  "gave-up": "bad",
} satisfies Record<string, Tone>;

export function Wallet(props: WalletProps): JSX.Element {
  const { isHerd, wallet } = props;
  const { standing, attempts, charges } = wallet.account;
  // A phone that reloads in the middle of a payment goes on with it.
  const [isPaying, setPaying] = useState(standing === "trying");
  const [now, setNow] = useState<Try>();
  // The view may lag behind the response, and must not bring Pay back meanwhile.
  const [ending, setEnding] = useState<Ending>();
  useEffect(() => {
    if (!isPaying) return;
    const payment = new AbortController();
    void pay(props, setNow, payment.signal).then((end) => {
      setEnding(end);
      setPaying(false);
    });
    return () => payment.abort();
  }, [isPaying]);

  const isBusy = isPaying && ["ready", "trying"].includes(standing);
  // The projector does not count as given up a phone whose attempts never arrived.
  const known = standing === "silent" ? standing : (ending ?? standing);
  const rest = known === "trying" ? "silent" : known;
  const state = isBusy ? (now?.waitUs === undefined ? "sending" : "waiting") : rest;
  const words = text().wallet;
  const act = text().acts[isHerd ? "herd" : "statement"];
  const entries = Array.from(
    { length: charges },
    (_, nth): Entry => ({ tone: nth > 0 ? "bad" : "money", words: `−${euros(wallet.cents)}` }),
  );
  return (
    <>
      <h1>{wallet.isMended ? act.b : act.a}</h1>
      <div class="wallet" data-tone={TONES[state]} data-wallet={state}>
        <b>{euros(wallet.cents)}</b>
        {state === "ready" ? (
          <button type="button" class="button primary" onClick={() => setPaying(true)}>
            {stageText().pay}
          </button>
        ) : (
          <>
            {state === "sending" && <i class="spinner" />}
            {state === "waiting" && (
              <i
                key={now?.attempt}
                class="wallet-wait"
                style={{ "--wait": `${(now?.waitUs ?? 0) / 1000}ms` }}
              />
            )}
            {state === "paid" && <Icon name="check" />}
            <p role="status">
              {state === "waiting"
                ? words.waiting({ waitUs: now?.waitUs ?? 0, isHerd })
                : words[state]}
            </p>
            {(isBusy || attempts > 0) && (
              <small>{words.attempt({ nth: isBusy ? (now?.attempt ?? 0) + 1 : attempts })}</small>
            )}
          </>
        )}
        {!isHerd && !isBusy && charges > 0 && (
          <Sheet title={stageText().statement} entries={entries} />
        )}
      </div>
    </>
  );
}
