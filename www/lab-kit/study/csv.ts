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

export type Cell = string | number | Date;

/**
 * For a spreadsheet set to `language`. One that writes a decimal comma splits at semicolons, and
 * Excel reads UTF-8 only after a BOM.
 */
export function toSpreadsheet(rows: Cell[][], language: string): Blob {
  const point = (0.5).toLocaleString(language).charAt(1);
  const written = (value: Cell): string => {
    if (typeof value === "number") return String(value).replace(".", point);
    // Swedish writes the local time as `2026-03-01 14:05:00`, which spreadsheets read everywhere.
    if (typeof value === "object") return value.toLocaleString("sv");
    // Or `007` would become 7, and `1/2` a date.
    return cell(value.replace(/^[\d.,]/, "'$&"));
  };
  const lines = rows.map((row) => `${row.map(written).join(point === "," ? ";" : ",")}\r\n`);
  return new Blob(["\ufeff", ...lines], { type: "text/csv" });
}

/**
 * Text that a spreadsheet could split, or take for a formula, is kept as text. That holds after a
 * semicolon too, where one set to another language would start a cell.
 */
function cell(value: number | string): string {
  if (typeof value === "number" || /^(\w[\w-]*)?$/.test(value)) return String(value);
  const inert = value.replace(/^[=+\-@\s]/, "'$&").replace(/[,;](?=[\s"]*[=+\-@])/g, "$&'");
  return `"${inert.replaceAll('"', '""')}"`;
}
