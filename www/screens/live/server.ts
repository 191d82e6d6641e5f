// The line to the practice server: the only network use in the page.
import { useEffect, useRef, useState } from "preact/hooks";
import type { LiveScope, LiveView } from "#core";
import { stored } from "../../platform/storage";

export type Live = LiveView & { isInstructor: boolean; resetAtUs: number };

export type Connection =
  { state: "asking" } | { state: "absent" } | { state: "connected" | "lost"; live: Live };

const POLL_MS = 250;
const POLL_LOST_MS = 2_000;
const PATIENCE_MS = 10_000;

/** `crypto.randomUUID` is missing at a class's plain-http address. */
export function randomName(length = 4): string {
  const bytes = crypto.getRandomValues(new Uint8Array(length));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Tells this learner from others at the same address. Saved, since it ends up in their files. */
const savedLearner = stored("live.learner", 1, (name) =>
  typeof name === "string" && /^\w+$/.test(name) ? name : "",
);
const newLearner = randomName();
const learner = (): string => savedLearner.peek() || newLearner;

/** Relative to the page, so that a hosted copy asks nothing outside its own folder. */
function apiUrl(path: string, query: Record<string, string>): string {
  const url = new URL(`api/${path}`, location.href);
  url.search = new URLSearchParams(query).toString();
  return url.href;
}

export function paymentsUrl(live: Live): string {
  return apiUrl("payments", live.learner ? { learner: learner() } : {});
}

/** A site that frames this page could trick the user into clicking its controls. */
export const isFramed = (): boolean => window.top !== window;

/** A failure needs no message of its own: the next poll shows what the server really holds. */
export async function command(
  path: "settings" | "reset" | "start-over",
  body = {},
): Promise<boolean> {
  const url = apiUrl(path, { learner: learner() });
  const response = await fetch(url, { method: "POST", body: JSON.stringify(body) }).catch(() => {});
  return response?.ok === true;
}

async function ask(scope: LiveScope | undefined): Promise<Live | undefined> {
  try {
    const url = apiUrl("live", { learner: learner(), ...(scope && { scope }) });
    const response = await fetch(url, { signal: AbortSignal.timeout(PATIENCE_MS) });
    const live = await response.json();
    if (!Array.isArray(live.operations)) return undefined;
    if (live.learner) savedLearner.value = learner();
    return live;
  } catch {
    return undefined;
  }
}

/** Follows the server for as long as the lab is open. A host that is not ours is asked once. */
export function useConnection(scope: LiveScope | undefined): Connection {
  const isServed = location.protocol.startsWith("http");
  const [connection, setConnection] = useState<Connection>({
    state: isServed ? "asking" : "absent",
  });
  const wanted = useRef(scope);
  wanted.current = scope;
  useEffect(() => {
    let isOpen = isServed;
    async function follow(): Promise<void> {
      let last: Live | undefined;
      while (isOpen) {
        const live = document.hidden && last ? last : await ask(wanted.current);
        last = live ?? last;
        if (!last) return setConnection({ state: "absent" });
        setConnection({ state: live ? "connected" : "lost", live: last });
        await new Promise((resolve) => setTimeout(resolve, live ? POLL_MS : POLL_LOST_MS));
      }
    }
    void follow();
    return () => {
      isOpen = false;
    };
  }, []);
  return connection;
}
