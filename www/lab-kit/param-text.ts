// Parameters and their values, in words.
import type { Param, Unit } from "#core";
import { duration, number, percent } from "../i18n/format";
import type { LabPage, ParamText } from "./page";
import { sharedParams, text } from "./strings";

export const UNIT_SYMBOLS: Record<Unit, string> = {
  count: "",
  probability: "",
  ms: "ms",
  s: "s",
  "per-second": "/s",
};

export function paramText(page: LabPage, name: string): ParamText {
  return page.text().params[name] ?? sharedParams()[name] ?? { label: name };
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
