import { type Signal, signal } from "@preact/signals";

/**
 * A signal that survives a reload, saved as `{version, value}` under `riprova.<key>`. Where storage
 * is blocked it lasts until the tab closes. `read` checks what was saved, and is the place to
 * migrate it when `version` goes up.
 */
export function stored<T>(
  key: string,
  version: number,
  read: (value: unknown, savedVersion: number) => T,
): Signal<T> {
  const name = `riprova.${key}`;
  const load = (): T => {
    try {
      const saved = JSON.parse(localStorage.getItem(name) ?? "{}");
      return read(saved.value, saved.version);
    } catch {
      return read(undefined, version);
    }
  };

  const state = signal(load());
  let saved = state.peek();
  state.subscribe((value) => {
    if (value === saved) return;
    saved = value;
    try {
      localStorage.setItem(name, JSON.stringify({ version, value }));
    } catch {
      // Blocked or full: the signal still holds the value.
    }
  });
  // Otherwise a second tab would overwrite the first one's work with its own older copy.
  addEventListener("storage", (event) => {
    if (event.key !== name) return;
    saved = load();
    state.value = saved;
  });
  return state;
}
