import { report } from "#core";
import type { Settings } from "../../lab-kit/page";

export interface Calculated<Detail> {
  summary: Record<string, number>;
  detail: Detail;
}

/** For the small labs, whose answer takes microseconds and needs no worker. */
export function calculate<Detail>(lab: string, settings: Settings): Calculated<Detail> {
  const query = new URLSearchParams(
    Object.entries(settings).map(([name, value]) => [name, `${value}`]),
  );
  return report(lab, String(query)) as Calculated<Detail>;
}
