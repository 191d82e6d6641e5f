import type { Kind } from "#core";

type NumberKind = Extract<Kind, { type: "number" }>;

const LINEAR_STOPS_MAX = 200;
const ROUND = [10, 12, 14, 16, 18, 20, 25, 30, 35, 40, 45, 50, 60, 70, 80, 90];

/** The values that a slider rests on: every one for a short range, round ones for a long one. */
export function sliderStops({ unit, min, sliderMax }: NumberKind): number[] {
  const range = (count: number): number[] => Array.from({ length: count }, (_, index) => index);
  if (unit === "probability") return range(41).map((index) => index / 40);
  if (sliderMax - min <= LINEAR_STOPS_MAX)
    return range(sliderMax - min + 1).map((index) => min + index);

  // Nobody wants half of a slider spent below 10 ms.
  const from = unit === "ms" ? Math.max(min, sliderMax / 200) : min;
  const round = range(10).flatMap((power) => ROUND.map((digits) => (digits * 10 ** power) / 10));
  const between = round.filter(
    (value) => Number.isInteger(value) && value > from && value < sliderMax,
  );
  return [min, ...between, sliderMax];
}
