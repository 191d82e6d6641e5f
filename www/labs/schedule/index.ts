import { text } from "#messages/schedule";
import { duration } from "../../i18n/format";
import { sidesCaption } from "../../lab-kit/caption";
import type { LabPage, SideRun } from "../../lab-kit/page";
import { evenTimeline } from "../../lab-kit/playback";
import { type SideBySide, sideBySideTab } from "../../lab-kit/SideBySide";
import { Scene, span, spanUs } from "./Scene";
import type { ScheduleLab } from "./types";

const PLAY_MS = 6_000;

function sentence({ detail: { retries } }: SideRun<ScheduleLab>): string {
  const last = retries.at(-1);
  if (!last) return text().noRetry;
  const total = text().total({ waits: retries.length, span: span(last.earliestUs, last.latestUs) });
  const spreadUs = last.latestUs - last.earliestUs;
  return `${total}; ${spreadUs === 0 ? text().together : text().spread({ span: spreadUs })}`;
}

const format = (ms: number): string => duration(ms * 1e3);

const scheduleSides: SideBySide<ScheduleLab> = {
  Scene,
  legend: () => text().legend,
  conclusion: ({ a, b }) => sidesCaption(sentence(a), sentence(b)),
  timeline: (runs) => evenTimeline(spanUs(runs), PLAY_MS),
  figures: () => [
    { metric: "longestMs", tone: "wait", lead: true, format },
    { metric: "meanMs", tone: "wait", format },
    { metric: "shortestMs", tone: "wait", format },
    { metric: "attempts", tone: "request" },
  ],
};

export const schedule: LabPage<ScheduleLab> = {
  name: "schedule",
  parent: "http",
  text: () => text().lab,
  headline: ["client"],
  inMenu: ["sides"],
  tabs: [sideBySideTab(scheduleSides, { label: () => text().lab.title })],
};
