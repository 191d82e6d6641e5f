// Means against a parameter, each inside the band that holds nine runs in ten.
import type { JSX } from "preact";
import type { Plot } from "../../ui/Chart";
import { amount, band, figureOf, type Row } from "./study";

interface CurveProps {
  plot: Plot;
  rows: Row[];
  param: string;
  metric: string;
}

/** Takes its colour from a `data-tone` or `data-series` around it. */
export function Curve({ plot: { x, y }, rows, param, metric }: CurveProps): JSX.Element {
  const along = (part: (row: Row) => number): string[] =>
    rows.map((row) => `${x(Number(row.settings[param]))} ${y(part(row))}`);
  const edge = (end: 0 | 1): string[] => along((row) => band(figureOf(row, metric))[end]);
  return (
    <>
      {rows.length > 0 && (
        <path class="band" d={`M${[...edge(0), ...edge(1).reverse()].join("L")}z`} />
      )}
      {rows.length > 0 && (
        <path class="curve" d={`M${along((row) => figureOf(row, metric).mean).join("L")}h0`} />
      )}
    </>
  );
}

/** The same in words, for readers who cannot see it. */
export function describeCurve(rows: Row[], param: string, metric: string): string {
  return rows
    .map((row) => `${row.settings[param]}: ${amount(figureOf(row, metric).mean)}`)
    .join("; ");
}
