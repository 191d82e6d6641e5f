// Parameters, their values and metrics, in words.

import type { Param, Unit } from "#core";
import { text } from "#messages/lab-kit";
import { duration, number, percent } from "../i18n/format";
import type { LabPage, ParamText } from "./page";

export const UNIT_SYMBOLS: Record<Unit, string> = {
  count: "",
  probability: "",
  ms: "ms",
  s: "s",
  "per-second": "/s",
};

export function paramText(page: LabPage, name: string): ParamText {
  const shared: Record<string, ParamText> = text().params;
  return page.text().params[name] ?? shared[name] ?? { label: name };
}

/** As its control has it: "Attempts", or "Attempts (A)" for one side's. */
export function controlLabel(page: LabPage, name: string, side?: string): string {
  const { label } = paramText(page, name);
  return side ? `${label} (${side.toUpperCase()})` : label;
}

export function valueText(page: LabPage, { name, kind }: Param, value: number | string): string {
  const { choices, zero } = paramText(page, name);
  if (typeof value === "string" || kind.type !== "number") {
    const isSwitch = kind.type === "choice" && (value === "on" || value === "off");
    return choices?.[value] ?? (isSwitch ? text()[value] : String(value));
  }
  if (value === 0 && zero) return zero;
  if (kind.unit === "probability") return percent(value, 4);
  if (kind.unit === "s") return duration(value * 1e6);
  return `${number(value)}\u00a0${UNIT_SYMBOLS[kind.unit]}`.trim();
}

/** Agrees with `value`: "1 delivery". With none it names the metric in general: "deliveries". */
export function metricLabel(page: LabPage, name: string, value = Number.NaN): string {
  const label = page.text().metrics[name] ?? name;
  return typeof label === "string" ? label : label({ count: value });
}
