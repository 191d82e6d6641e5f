import type { Exploration, Measurement } from "#core";
import * as core from "../core.ts";

/** The names that links and the command take, `seed` among them: `{ "base-ms": 100 }`. */
export type LabSettings = Record<string, number | string | boolean | undefined>;

/** Simulates one side of a lab. `summary` holds the means over `runs` seeds, from `seed` on. */
export function run(lab: string, values?: LabSettings | null): Measurement {
  const { runs, ...settings } = values ?? {};
  return core.measure(lab, core.toQuery(settings), textIfSet(runs));
}

/** Tries every placement of up to `faults` faults on a small instance of a lab. */
export function explore(lab: string, values?: LabSettings | null): Exploration {
  const { faults, ...settings } = values ?? {};
  return core.explore(lab, core.toQuery(settings), textIfSet(faults));
}

function textIfSet(value: LabSettings[string]): string | undefined {
  return value === undefined || value === null ? undefined : core.toText(value);
}
