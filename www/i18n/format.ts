// Numbers, money and time, written as the reader's language writes them.
import { language } from "./locale";

const formats = new Map<string, Intl.NumberFormat>();

function format(value: number, kind: string, options: Intl.NumberFormatOptions): string {
  const key = `${language.value} ${kind}`;
  const known = formats.get(key) ?? new Intl.NumberFormat(language.value, options);
  formats.set(key, known);
  return known.format(value);
}

/** With at most `digits` decimals. */
export function number(value: number, digits = 0): string {
  return format(value, `number${digits}`, { maximumFractionDigits: digits });
}

/** With at most one decimal. */
export function decimal(value: number): string {
  return number(value, 1);
}

/** With exactly `digits` decimals, so that a running clock does not jump about. */
export function fixed(value: number, digits: number): string {
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return format(value, `fixed${digits}`, options);
}

/** For axes: `12K`, `1.5M`. */
export function compact(value: number): string {
  if (Math.abs(value) < 10_000) return number(value, 2);
  return format(value, "compact", { notation: "compact", maximumFractionDigits: 1 });
}

export function percent(share: number, digits = 0): string {
  return format(share, `percent${digits}`, { style: "percent", maximumFractionDigits: digits });
}

export function euros(cents: number): string {
  const options = {
    style: "currency",
    currency: "EUR",
    trailingZeroDisplay: "stripIfInteger",
  } as const;
  return format(cents / 100, "euros", options);
}

const UNITS: [fromUs: number, sizeUs: number, symbol: string][] = [
  [7_200e6, 3_600e6, "h"],
  [120e6, 60e6, "min"],
  [1e6, 1e6, "s"],
  [0, 1e3, "ms"],
];

/** In whichever unit suits it: `450 ms`, `1.2 s`, `24 h`. */
export function duration(us: number): string {
  const [, sizeUs = 1e3, symbol] = UNITS.find(([fromUs]) => us >= fromUs) ?? [];
  return `${number(us / sizeUs, sizeUs === 1e3 ? 0 : 1)}\u00a0${symbol}`;
}

/** `duration` for a figure in milliseconds. */
export function millis(ms: number): string {
  return duration(ms * 1e3);
}

/** An instant of a run that ends at `endUs`, in one unit from start to end. */
export function clock(us: number, endUs: number): string {
  const [, sizeUs = 1e6, symbol = "s"] =
    UNITS.slice(0, 2).find(([fromUs]) => endUs >= 5 * fromUs) ?? [];
  return `${fixed(us / sizeUs, endUs < 20 * sizeUs ? 2 : 1)}\u00a0${symbol}`;
}

export function list(items: string[]): string {
  return new Intl.ListFormat(language.value).format(items);
}

/** `a, b or c`. */
export function either(items: string[]): string {
  return new Intl.ListFormat(language.value, { type: "disjunction" }).format(items);
}
