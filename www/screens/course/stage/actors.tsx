// The things on the stage. Each draws itself from the beats that have happened.
import "./actors.css";
import type { ComponentChildren, JSX } from "preact";
import { text } from "#messages/stage";
import { text as webhookText } from "#messages/webhook";
import { euros } from "../../../i18n/format";
import { Icon } from "../../../ui/Icon";
import { Mark } from "../../../ui/Prose";
import type { Tone } from "../../../ui/tones";
import { shortKey } from "../../code/labels";
import type { Beat } from "./beats";

export interface ActorProps {
  past: Beat[];
  /** What the phone offers to pay, before it has sent anything. */
  cents?: number | undefined;
  /** A button on the phone's screen. */
  phoneButton?: ComponentChildren;
  /** The server's table of keys is on show. */
  hasKeys?: boolean | undefined;
  /** What its transactions have written is on show. */
  hasDisk?: boolean | undefined;
  /** What the server does to protect itself. */
  defences?: string[] | undefined;
}

type Screen = keyof ReturnType<typeof text>["phone"];

const SCREEN_TONES: Record<Screen, Tone> = {
  idle: "muted",
  paying: "request",
  paid: "good",
  failed: "bad",
  closed: "muted",
};

/** The first customer's phone. Whatever is lost, it shows the same spinner. */
export function Phone({ past, cents, phoneButton }: ActorProps): JSX.Element {
  let screen: Screen = "idle";
  let price = cents;
  for (const { fact, subject = 1 } of past) {
    if (subject !== 1 || !fact) continue;
    if (fact.type === "pay") price = fact.order.cents;
    // A second tab's request does not take back the first one's receipt.
    if (fact.type === "pay" && screen !== "paid") screen = "paying";
    else if (fact.type === "confirmed") screen = "paid";
    else if (fact.type === "walked-away") screen = "closed";
    else if (["gave-up", "refused", "stuck", "threw"].includes(fact.type)) screen = "failed";
  }
  return (
    <div class="phone" data-tone={SCREEN_TONES[screen]}>
      {price !== undefined && <b>{euros(price)}</b>}
      {phoneButton || (
        <>
          {screen === "paying" && <i class="spinner" />}
          {screen === "paid" && <Icon name="check" />}
          <span>{text().phone[screen]}</span>
        </>
      )}
    </div>
  );
}

export function Server({ past, hasKeys, hasDisk, defences }: ActorProps): JSX.Element {
  const crash = past.findLastIndex(({ row }) => row?.fate === "crash");
  // It is up again when somebody next talks to it, or it next does something.
  const isDown =
    crash >= 0 &&
    !past
      .slice(crash + 1)
      .some(({ row }) => row && (row.to || row.from === past[crash]?.row?.from));
  const isPlain = !hasKeys && !hasDisk && !defences?.length;
  return (
    <div class="server" data-down={isDown || undefined}>
      <i />
      {isPlain && <i />}
      {isPlain && <i />}
      {hasKeys && <Sheet title={text().keys} entries={keyEntries(past)} />}
      {hasDisk && <Sheet title={text().disk.title} entries={diskEntries(past)} />}
      {defences?.map((defence) => (
        <span key={defence} class="defence">
          <Icon name="shield" />
          {defence}
        </span>
      ))}
    </div>
  );
}

function keyEntries(past: Beat[]): Entry[] {
  const keys = new Map<string, "claimed" | "saved">();
  for (const { fact } of past) {
    if (!fact || !("key" in fact) || !fact.key) continue;
    const state = fact.type === "store" ? fact.result : fact.type;
    if (state === "claimed" || state === "saved") keys.set(fact.key, state);
    if (state === "deleted") keys.delete(fact.key);
  }
  return [...keys].map(([key, state]) => ({
    tone: state === "saved" ? "good" : "wait",
    words: shortKey(key),
    note: text().keyStates[state],
  }));
}

function diskEntries(past: Beat[]): Entry[] {
  const commits = past.flatMap(({ fact }) => (fact?.type === "committed" ? fact : []));
  const written = [
    commits.some(({ key }) => key) && text().disk.row,
    commits.some(({ hasMessages }) => hasMessages) && text().disk.message,
  ];
  return written.flatMap((words) => (words ? { tone: "good", words } : []));
}

export interface Entry {
  tone: Tone;
  words: string;
  note?: string;
}

const ENTRIES_MAX = 4;

/** A short list on paper: a statement, a table of keys, a list of orders. */
export function Sheet({ title, entries }: { title: string; entries: Entry[] }): JSX.Element {
  const hidden = entries.length > ENTRIES_MAX ? entries.length - ENTRIES_MAX + 1 : 0;
  return (
    <div class="sheet-of-paper" data-entries={entries.length}>
      <small>{title}</small>
      {hidden > 0 && <span class="soft">{`+${hidden}`}</span>}
      {entries.slice(hidden).map(({ tone, words, note }, index) => (
        <b key={`${index + hidden} ${words} ${note}`} data-tone={tone}>
          <Mark tone={tone} />
          {words}
          {note && <em> {note}</em>}
        </b>
      ))}
    </div>
  );
}

export function Statement({ past }: ActorProps): JSX.Element {
  const entries = past.flatMap(({ fact, isCulprit }): Entry[] =>
    fact?.type === "charged"
      ? [{ tone: isCulprit ? "bad" : "money", words: `−${euros(fact.receipt.cents)}` }]
      : [],
  );
  return <Sheet title={text().statement} entries={entries} />;
}

export function Orders({ past }: ActorProps): JSX.Element {
  const entries = past.flatMap(({ fact, isCulprit }): Entry[] => {
    if (fact?.type !== "order-created" && fact?.type !== "email-sent") return [];
    return [{ tone: isCulprit ? "bad" : "good", words: text().made[fact.type] }];
  });
  return <Sheet title={text().done} entries={entries} />;
}

/** What the provider takes as delivered, and so will never send again. */
export function Provider({ past }: ActorProps): JSX.Element {
  const entries = past.flatMap(({ fact }): Entry[] =>
    fact?.type === "acknowledged"
      ? [
          {
            tone: "good",
            words: `#${fact.event.order}`,
            note: webhookText().statuses[fact.event.status],
          },
        ]
      : [],
  );
  return <Sheet title={text().delivered} entries={entries} />;
}

export function Warehouse({ past }: ActorProps): JSX.Element {
  const entries = past.flatMap(({ fact, isCulprit }): Entry[] => {
    if (fact?.type !== "applied") return [];
    const { order, status } = fact.event;
    const note = status === "paid" ? text().parcel : webhookText().statuses[status];
    return [
      { tone: isCulprit ? "bad" : status === "paid" ? "good" : "muted", words: `#${order}`, note },
    ];
  });
  return <Sheet title={text().done} entries={entries} />;
}

/** Whoever knows the address can send a webhook. */
export function Internet(): JSX.Element {
  return (
    <div class="cloud">
      <Icon name="cloud" />
    </div>
  );
}
