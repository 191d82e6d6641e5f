// Who is ahead, and who ties. The core decides; nothing on the page compares two means.
import { standings, type Tier, type Trend, trend } from "#core";

/** One variant's figure for each seed. */
type Sample = number[];

const flat = (samples: Sample[]): [values: Float64Array, runs: number] => [
  Float64Array.from(samples.flat()),
  samples[0]?.length ?? 0,
];

export interface Ranking<T> {
  /** From 1. Those that tie share it. */
  rank(item: T): number;
  /** Both are empty if everyone ties. */
  first: T[];
  last: T[];
}

export function ranking<T>(
  items: T[],
  sampleOf: (item: T) => Sample,
  better: "high" | "low",
): Ranking<T> {
  const found = standings(...flat(items.map(sampleOf)));
  const [ahead, behind] =
    better === "high" ? (["above", "below"] as const) : (["below", "above"] as const);
  const of = (item: T): Tier => found[items.indexOf(item)] as Tier;
  return {
    rank: (item) => 1 + of(item)[ahead],
    first: items.filter((item) => of(item)[ahead] === 0 && of(item)[behind] > 0),
    last: items.filter((item) => of(item)[behind] === 0 && of(item)[ahead] > 0),
  };
}

export function trendOf(samples: Sample[]): Trend {
  return trend(...flat(samples));
}
