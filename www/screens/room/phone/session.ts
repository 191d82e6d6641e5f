// A student's place in the room: a random token that the browser keeps.
import { useEffect } from "preact/hooks";
import type { PhoneView } from "#core";
import { stored } from "../../../platform/storage";
import { randomName } from "../../live/server";
import { Line } from "../line";

const TOKEN_BYTES = 16;
const RESEND_MS = 1_500;

const token = stored("room.token", 1, (saved) =>
  typeof saved === "string" && /^\w{32}$/.test(saved) ? saved : "",
);

export const line = new Line<PhoneView>({
  credentials: () => ({ token: token.peek() }),
  enter: "join",
  stream: "phone",
  final: ["no-room"],
});

/** In the room while the tab is in sight. A phone that wakes or finds its network rejoins at once. */
export function usePresence(): void {
  useEffect(() => {
    token.value ||= randomName(TOKEN_BYTES);
    const follow = (): void => void (document.hidden ? line.pause() : line.start());
    const screen = new AbortController();
    document.addEventListener("visibilitychange", follow, screen);
    addEventListener("online", follow, screen);
    follow();
    return () => {
      screen.abort();
      line.stop();
    };
  }, []);
}

/** Sends `body` until the caller, seeing it in the view, passes none. The server counts it once. */
export function useInsisting(path: "vote" | "submit", body: object | false): void {
  useEffect(() => {
    if (!body) return;
    const send = (): void => void line.post(path, body);
    const timer = setInterval(send, RESEND_MS);
    send();
    return () => clearInterval(timer);
  }, [JSON.stringify(body)]);
}
