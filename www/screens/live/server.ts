// The line to the practice server: the only network use in the page.
import { useEffect, useState } from "preact/hooks";
import type { LiveView } from "#core";

export type Live = LiveView & { isInstructor: boolean };

export type Connection =
  { state: "asking" } | { state: "absent" } | { state: "connected" | "lost"; live: Live };

const POLL_MS = 250;
const POLL_LOST_MS = 2_000;
const PATIENCE_MS = 10_000;

/** Relative to the page, so that a hosted copy asks nothing outside its own folder. */
export function apiUrl(path: string): string {
  return new URL(`api/${path}`, location.href).href;
}

/** A failure needs no message of its own: the next poll shows what the server really holds. */
export async function command(path: "settings" | "reset", body = {}): Promise<void> {
  await fetch(apiUrl(path), { method: "POST", body: JSON.stringify(body) }).catch(() => {});
}

async function ask(): Promise<Live | undefined> {
  try {
    const response = await fetch(apiUrl("live"), { signal: AbortSignal.timeout(PATIENCE_MS) });
    const live = await response.json();
    return Array.isArray(live.operations) ? live : undefined;
  } catch {
    return undefined;
  }
}

/** Follows the server for as long as the lab is open. A host that is not ours is asked once. */
export function useConnection(): Connection {
  const isServed = location.protocol.startsWith("http");
  const [connection, setConnection] = useState<Connection>({
    state: isServed ? "asking" : "absent",
  });
  useEffect(() => {
    let isOpen = isServed;
    async function follow(): Promise<void> {
      let last: Live | undefined;
      while (isOpen) {
        const live = document.hidden && last ? last : await ask();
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
