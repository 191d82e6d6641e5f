// The tab that steers the room: it tells the server what is on the screen, and referees the phones.
import { computed, effect, signal, untracked } from "@preact/signals";
import type { ProjectorView, RoomCommand } from "#core";
import { stored, storedInTab } from "../../../platform/storage";
import { cue, type QuestionCard } from "../cue";
import { Line } from "../line";

/** One screen leaves a moment before the next arrives, and the phones should not blink. */
const SETTLE_MS = 40;
const RESEND_MS = 1_000;

const asKey = (saved: unknown): string => (typeof saved === "string" ? saved : "");
/** From the link that the command printed. Any site can open such a link, so it stays in this tab. */
export const linkedKey = storedInTab("room.key", asKey);
/** One that the server has accepted, for the other tabs. */
const provenKey = stored("room.key", 1, asKey);
const key = (): string => linkedKey.value || provenKey.value;
export const hasKey = (): boolean => key() !== "";

/** Where phones reach the server. */
export const addresses = signal<string[]>([]);

export const line = new Line<ProjectorView>({
  credentials: () => ({ key: untracked(key) }),
  enter: "open",
  stream: "projector",
  async onEntered(response) {
    provenKey.value = key();
    linkedKey.value = "";
    addresses.value = (await response.json()).addresses;
  },
  final: ["wrong-room-key", "no-room", "room-closed"],
});

/** The server's view, if it is of what the screen shows now. */
export const current = computed(() =>
  cue.value && line.view.value?.name === cue.value.name ? line.view.value : undefined,
);

export function steer(command: RoomCommand): void {
  void line.post("steer", { command });
}

export async function closeRoom(): Promise<void> {
  line.stop();
  await line.post("close");
}

// A window that this one opened, such as the notes, starts with a copy of its storage.
const isSteering = storedInTab("room.steering", (saved) => saved === true && !opener);
if (isSteering.peek()) void line.start();
effect(() => {
  isSteering.value = ["connecting", "live", "lost"].includes(line.status.value);
});

const showing = computed(() => {
  const { name, kind, card, hasBegun, answers } = cue.value ?? {};
  const options = (card as QuestionCard | undefined)?.labels?.length ?? 0;
  return JSON.stringify({ name, kind, options, card: JSON.stringify(card), hasBegun, answers });
});

/** One at a time, so that an old step cannot arrive after a new one. */
let sending: Promise<unknown> = Promise.resolve();

effect(() => {
  if (line.status.value !== "live") return;
  const step = JSON.parse(showing.value);
  let isStale = false;
  const send = (): void => {
    sending = sending.then(async () => {
      if (!isStale && !(await line.post("show", step))) setTimeout(send, RESEND_MS);
    });
  };
  setTimeout(send, SETTLE_MS);
  return () => {
    isStale = true;
  };
});

const unjudged = computed(() => {
  const { turn, challenge } = current.value ?? {};
  return line.status.value === "live" && challenge?.unjudged && `${turn} ${challenge.unjudged}`;
});
/** Goes up after each verdict: the same moves may be waiting again, from another phone. */
const verdicts = signal(0);

effect(() => {
  const [turn, moves] = (unjudged.value || "").split(" ");
  if (!moves) return;
  const count = verdicts.value;
  const job = new AbortController();
  const judge = async (): Promise<void> => {
    const isMet = await cue.peek()?.referee?.(moves.split(",").filter(Boolean), job.signal);
    if (!job.signal.aborted) await line.post("judge", { turn: Number(turn), moves, isMet });
    await new Promise((resolve) => setTimeout(resolve, RESEND_MS));
    if (!job.signal.aborted) verdicts.value = count + 1;
  };
  void judge();
  return () => job.abort();
});
