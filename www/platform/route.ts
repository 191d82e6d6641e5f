// Hash routes, because they work from file://: `#/herd?seed=7`.
import { signal } from "@preact/signals";

export interface Route {
  screen: string;
  query: URLSearchParams;
  /** Goes up when the reader arrives somewhere, and not when a control edits the query. */
  visit: number;
}

export type Changes = Record<string, string | null>;

/** Browsers refuse a flood of history writes, which a dragged slider would make. */
const WRITE_DELAY_MS = 150;
let writeTimer: ReturnType<typeof setTimeout> | undefined;

function parse(hash: string, visit: number): Route {
  const [, screen = "", search = ""] = /^#?\/?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  const query = new URLSearchParams();
  for (const [name, value] of new URLSearchParams(search)) {
    query.append(name.trim().toLowerCase(), value);
  }
  return { screen: screen.replace(/\/$/, "").toLowerCase(), query, visit };
}

export const route = signal(parse(location.hash, 0));

// Before a link is followed, so that Back returns to the edits.
addEventListener("click", writeAddress, { capture: true });
// Back and Forward change the address at once, and `hashchange` only tells of it later.
addEventListener("popstate", cancelWrite);

addEventListener("hashchange", () => {
  route.value = parse(location.hash, route.peek().visit + 1);
});

export function withChanges(query: URLSearchParams | string, changes: Changes): URLSearchParams {
  const changed = new URLSearchParams(query);
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) changed.delete(name);
    else changed.set(name, value);
  }
  return changed;
}

export function href(screen: string, query: URLSearchParams | string = ""): string {
  const search = String(query).replaceAll("%2C", ",");
  return `#/${screen}${search && `?${search}`}`;
}

/** Goes somewhere that Back returns from. */
export function navigate(hash: string): void {
  writeAddress();
  if (hash !== location.hash) history.pushState(null, "", hash);
  route.value = parse(hash, route.peek().visit + 1);
}

/** Changes the present address in place. */
export function editQuery(changes: Changes): void {
  route.value = { ...route.peek(), query: withChanges(route.peek().query, changes) };
  clearTimeout(writeTimer);
  writeTimer = setTimeout(writeAddress, WRITE_DELAY_MS);
}

function cancelWrite(): void {
  clearTimeout(writeTimer);
  writeTimer = undefined;
}

function writeAddress(): void {
  if (writeTimer === undefined) return;
  cancelWrite();
  history.replaceState(null, "", href(route.peek().screen, route.peek().query));
}

/** The value of a name that the page reads itself, such as `view` or `lang`. */
export function keyword(query: URLSearchParams, name: string): string | undefined {
  return query.get(name)?.trim().toLowerCase();
}
