import type { Findings } from "./study";

/** A row for each run, with every setting, so that any row can be run again. */
export function toCsv({ seed, variants }: Findings): string {
  const names = Object.keys(variants[0]?.settings ?? {});
  // A figure can share its name with a setting: `clients` asked for, and `clients` counted.
  const metrics =
    variants[0]?.figures.map(({ metric }) =>
      names.includes(metric) ? `${metric}Counted` : metric,
    ) ?? [];
  const rows = variants.flatMap(({ side, settings, figures }) => {
    const setUp = Object.values(settings).map(cell).join();
    return (figures[0]?.values ?? []).map((_, run) => [
      side,
      (seed + run) >>> 0,
      setUp,
      ...figures.map(({ values }) => values[run]),
    ]);
  });
  return [["side", "seed", ...names, ...metrics], ...rows]
    .map((row) => `${row.join()}\r\n`)
    .join("");
}

/** Text that a spreadsheet could split, or take for a formula, is kept as text. */
function cell(value: number | string): string {
  if (typeof value === "number" || /^(\w[\w-]*)?$/.test(value)) return String(value);
  return `"${value.replace(/^[=+\-@\s]/, "'$&").replaceAll('"', '""')}"`;
}
