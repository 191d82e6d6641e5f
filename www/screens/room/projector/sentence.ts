import type { RoomDrill, RoomRun } from "#core";
import { text } from "#messages/room";
import type { Act } from "../acts";

/** The core's finding in words, and then whoever its figures leave out. */
export function sentenceOf(act: Act, { runs, finding, slotUs }: RoomDrill): string {
  const [first, run] = [runs[0] as RoomRun, runs.at(-1) as RoomRun];
  const [herdBefore, herd] = [first.accounts.length, run.accounts.length];
  const said = text().findings[finding];
  const figures = {
    ...run,
    slotUs,
    herd,
    herdBefore,
    paidBefore: first.paid,
    // As shares, or a herd that has grown would make jitter seem to raise the spike.
    peakShare: run.peak / herd,
    peakShareBefore: first.peak / herdBefore,
  };
  const trying = run.accounts.filter(({ standing }) => standing === "trying").length;
  return [
    typeof said === "string" ? said : said(figures),
    run.silent > 0 && text().silent({ count: run.silent }),
    act === "statement" && trying > 0 && text().trying({ count: trying }),
  ]
    .filter(Boolean)
    .join(" ");
}
