import type { Exploration } from "#core";
import { type CallOptions, callCore } from "../../platform/core/pool";
import { withChanges } from "../../platform/route";

/** `base` with each of `overlays` set over it. */
export function overlay(base: string, ...overlays: string[]): string {
  return String(withChanges(base, Object.fromEntries(new URLSearchParams(overlays.join("&")))));
}

/** Searches several designs, with one progress count for them all. */
export function exploreAll(
  lab: string,
  queries: string[],
  faultsMax: string,
  options: CallOptions,
): Promise<Exploration[]> {
  const progress = queries.map(() => ({ done: 0, total: 0 }));
  const sum = (key: "done" | "total"): number =>
    progress.reduce((total, search) => total + search[key], 0);
  const searches = new Map<string, Promise<Exploration>>();
  return Promise.all(
    queries.map((query, index) => {
      const onProgress = (done: number, total: number): void => {
        progress[index] = { done, total };
        options.onProgress?.(sum("done"), sum("total"));
      };
      const search =
        searches.get(query) ??
        callCore("explore", [lab, query, faultsMax], { ...options, onProgress });
      searches.set(query, search);
      return search;
    }),
  );
}
