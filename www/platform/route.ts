// Where the reader is, and moving about the page.
import { batch, computed, signal } from "@preact/signals";
import { type IsText, type Link, readLink, writeLink } from "./link";

export interface Route extends Link {
  /** Goes up when the reader arrives somewhere, and not when a control edits the query. */
  visit: number;
}

export type Changes = Record<string, string | null>;

/** What only the layers above can know about links. */
export interface LinkRules {
  isText: IsText;
  /** A bad value is reported where it stands, and does not follow the reader to other screens. */
  mayCarry(name: string, value: string): boolean;
  /** None if there is no such screen, or it does not read these names. */
  titleOf(link: Link): string | undefined;
}

/** Browsers refuse a flood of history writes, which a dragged slider would make. */
const WRITE_DELAY_MS = 150;
let writeTimer: ReturnType<typeof setTimeout> | undefined;

let rules: LinkRules = { isText: () => false, mayCarry: () => true, titleOf: () => undefined };
/** Where the last click on one of the page's own links was headed. */
let followed: string | undefined;

export const route = signal<Route>({ screen: "", query: new URLSearchParams(), visit: 0 });

/**
 * The seed in the link that the reader came by. It follows them everywhere, so that a class sees the
 * same runs. A seed drawn in a lab stays in that lab.
 */
const classSeed = signal<string | null>(null);

/** As a query. Apart from the route, so that a moving slider does not redraw every link. */
const carried = computed(() => {
  const { query } = route.value;
  const values = { seed: classSeed.value, lang: query.get("lang"), embed: query.get("embed") };
  const kept = new URLSearchParams();
  for (const [name, value] of Object.entries(values)) {
    if (value !== null && rules.mayCarry(name, value)) kept.set(name, value);
  }
  return String(kept);
});

/** Reads the address, and follows it from now on. */
export function startRouting(known: LinkRules): void {
  rules = known;
  arrive(0, false);
  addEventListener(
    "click",
    ({ target }) => {
      // Before a link is followed, so that Back returns to the edits.
      writeAddress();
      followed = target instanceof Element ? target.closest("a")?.hash : undefined;
    },
    { capture: true },
  );
  // Back and Forward change the address at once, and `hashchange` only tells of it later.
  addEventListener("popstate", cancelWrite);
  addEventListener("hashchange", () => arrive(route.peek().visit + 1, location.hash === followed));
}

function arrive(visit: number, fromWithin: boolean): void {
  const link = readLink(location.hash, rules.isText);
  followed = undefined;
  batch(() => {
    // Each history entry remembers the class's seed, for Back and for a reload.
    if (history.state) classSeed.value = history.state.classSeed;
    else if (!fromWithin) classSeed.value = link.query.get("seed");
    route.value = { ...link, visit };
  });
  history.replaceState({ classSeed: classSeed.peek() }, "");
}

export function withChanges(query: URLSearchParams | string, changes: Changes): URLSearchParams {
  const changed = new URLSearchParams(query);
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) changed.delete(name);
    else changed.set(name, value);
  }
  return changed;
}

/** A link within the page. It keeps `lang`, `embed` and the class's seed, unless it has its own. */
export function href(screen: string, query: URLSearchParams | string = ""): string {
  const whole = new URLSearchParams(query);
  for (const [name, value] of new URLSearchParams(carried.value)) {
    if (!whole.has(name)) whole.set(name, value);
  }
  return writeLink({ screen, query: whole });
}

export function readOwnLink(hash: string): Link {
  return readLink(hash, rules.isText);
}

export function screenTitle(link: Link): string | undefined {
  return rules.titleOf(link);
}

/** `href` for a whole link that the core wrote, which knows nothing of `lang` or `embed`. */
export function hrefOf(hash: string): string {
  const { screen, query } = readOwnLink(hash);
  return href(screen, query);
}

/** Goes somewhere that Back returns from. */
export function navigate(hash: string): void {
  writeAddress();
  if (hash !== location.hash) history.pushState(null, "", hash);
  arrive(route.peek().visit + 1, true);
}

/** Changes the present address in place. */
export function editQuery(changes: Changes): void {
  route.value = { ...route.peek(), query: withChanges(route.peek().query, changes) };
  clearTimeout(writeTimer);
  writeTimer = setTimeout(writeAddress, WRITE_DELAY_MS);
}

export function chooseClassSeed(seed: number): void {
  classSeed.value = String(seed);
  editQuery({ seed: String(seed) });
}

function cancelWrite(): void {
  clearTimeout(writeTimer);
  writeTimer = undefined;
}

function writeAddress(): void {
  if (writeTimer === undefined) return;
  cancelWrite();
  history.replaceState({ classSeed: classSeed.peek() }, "", writeLink(route.peek()));
}

/** The value of a name that the page reads itself, such as `view` or `lang`. */
export function keyword(query: URLSearchParams, name: string): string | undefined {
  return query.get(name)?.trim().toLowerCase();
}
