// The projector's end of the notes window. From file:// the two share no origin, so they talk in
// messages. The notes window calls every second, and so finds the projector again after a reload.
import { effect } from "@preact/signals";
import { type Direction, pauseFullScreen, presenting, press } from "../../ui/presenter";
import { sharedAddress } from "../../ui/share";
import { running } from "./running";

export type Call = "hello" | "restart-timer" | Direction;

/** A file has no origin to address. */
export const OWN_ORIGIN = location.protocol === "file:" ? "*" : location.origin;

let notes: Window | undefined;

export function openNotes(): void {
  // The new window would be hidden behind a full screen.
  pauseFullScreen();
  open(
    `${sharedAddress("notes", "")}&embed`,
    "riprova-notes",
    "popup,width=720,height=560",
  )?.focus();
}

function tell(): void {
  const message = { running: running.value };
  notes?.postMessage(message, OWN_ORIGIN);
}
effect(tell);

addEventListener("message", ({ source, origin, data }) => {
  const caller = source as Window | null;
  const isOurs = OWN_ORIGIN === "*" ? ["null", "file://"].includes(origin) : origin === OWN_ORIGIN;
  if (!isOurs || caller?.opener !== window) return;
  notes = caller;
  const call: Call = data;
  if (call === 1 || call === -1) {
    presenting.value = true;
    press(call);
  } else if (call === "restart-timer" && running.value) {
    running.value = { ...running.value, startedMs: Date.now() };
  }
  tell();
});
