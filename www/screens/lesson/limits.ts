// Suggests the ranges of an estimate so that their shape says nothing of the answer.

const ROUND_WIDTHS = [0, 1, 2, 3, 4, 5, 6, 7, 8].flatMap((power) =>
  [1, 2, 5].map((digit) => digit * 10 ** power),
);

/**
 * Three round limits, equally far apart, none above `ceiling`. Of the four ranges that they make,
 * each that could hold `value` is equally likely to. `scale` is the size of such values.
 */
export function suggestLimits(
  value: number,
  scale: number,
  ceiling = Number.POSITIVE_INFINITY,
  random = Math.random,
): number[] {
  const pick = <T>(all: T[]): T | undefined => all[Math.floor(random() * all.length)];
  const widths = ROUND_WIDTHS.filter(
    (width) => width >= scale / 15 && width <= Math.max(scale / 2, 1),
  );
  const byPlace = [0, 1, 2, 3].map((place) =>
    widths
      .map((width) => [1, 2, 3].map((nth) => (Math.floor(value / width) - place + nth) * width))
      .filter((limits) => limits.every((limit) => limit > 0 && limit <= ceiling)),
  );
  return pick(pick(byPlace.filter(({ length }) => length > 0)) ?? []) ?? [1, 2, 3];
}
