import { type Signal, signal } from "@preact/signals";

/** A change that will not survive a reload. */
export interface Unsaved {
  /** `refused`: storage is full or blocked. `newer`: it holds what a later Riprova wrote. */
  cause: "refused" | "newer";
  /** The value as a file, if it is work that its owner could use elsewhere. */
  file: File | undefined;
}

/** By key. An entry goes when a later change to that key is saved. */
export const unsaved = signal<Record<string, Unsaved>>({});

/**
 * A signal that survives a reload, saved as `{version, value}` under `riprova.<key>`. `read` checks
 * what was saved, and is the place to migrate it when `version` goes up. A change that cannot be
 * saved lasts until the tab closes, and is listed in `unsaved` with whatever `asFile` makes of it.
 */
export function stored<T>(
  key: string,
  version: number,
  read: (value: unknown, savedVersion: number) => T,
  asFile?: (value: T) => File | undefined,
): Signal<T> {
  const name = `riprova.${key}`;
  const entry = (): { value?: unknown; version: number } => {
    try {
      return { version, ...JSON.parse(localStorage.getItem(name) ?? "{}") };
    } catch {
      return { version };
    }
  };
  const load = (): T => {
    const { value, version } = entry();
    return read(value, version);
  };
  const save = (value: T): Unsaved["cause"] | undefined => {
    if (entry().version > version) return "newer";
    try {
      localStorage.setItem(name, JSON.stringify({ version, value }));
      return undefined;
    } catch {
      return "refused";
    }
  };

  const state = signal(load());
  let latest = state.peek();
  state.subscribe((value) => {
    if (value === latest) return;
    latest = value;
    const cause = save(value);
    const { [key]: before, ...others } = unsaved.peek();
    if (cause) unsaved.value = { ...others, [key]: { cause, file: asFile?.(value) } };
    else if (before) unsaved.value = others;
  });
  // Follow other tabs, or this one would overwrite their work with its older copy.
  addEventListener("storage", (event) => {
    // An unsaved change exists nowhere else, so it stays.
    if (event.key !== name || key in unsaved.peek()) return;
    latest = load();
    state.value = latest;
  });
  return state;
}

/** A signal that survives a reload of this tab only. It holds a place, and never anyone's work. */
export function storedInTab<T>(key: string, read: (value: unknown) => T): Signal<T> {
  const name = `riprova.${key}`;
  const state = signal(read(undefined));
  try {
    state.value = read(JSON.parse(sessionStorage.getItem(name) ?? "null"));
  } catch {
    // Blocked or damaged: start afresh.
  }
  state.subscribe((value) => {
    try {
      if (value) sessionStorage.setItem(name, JSON.stringify(value));
      else sessionStorage.removeItem(name);
    } catch {
      // Blocked: the place lasts until the next reload.
    }
  });
  return state;
}
