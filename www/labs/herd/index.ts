import type { ResolvedLink } from "#core";
import { text } from "#messages/herd";
import { text as shared } from "#messages/lab-kit";
import type { FigureSpec } from "../../lab-kit/Figures";
import type { LabPage, SideRun } from "../../lab-kit/page";
import { type SideBySide, sideBySideTab } from "../../lab-kit/SideBySide";
import { studyViews } from "../../lab-kit/study/tabs";
import { HerdScene } from "./Scene";
import type { HerdLab } from "./types";

function remark({ summary, detail: { recovery } }: SideRun<HerdLab>): string | undefined {
  const { clients, gaveUp, requests, retryPeak } = summary;
  const { remarks } = text();
  if (clients === 0) return remarks.nobody;
  if (gaveUp === 0 && requests === clients) return remarks.untested;
  if (gaveUp === 0) return remarks.allServed({ retries: requests - clients, retryPeak });
  return recovery && remarks[recovery.recovered ? "recovered" : "notRecovered"](recovery);
}

const herdSides: SideBySide<HerdLab> = {
  Scene: HerdScene,
  conclusion: { text: () => text().findings, remark },
  legend: ({ a, b }) =>
    a.summary.wasted || b.summary.wasted ? text().overloadLegend : text().legend,
  figures({ summary }, { a, b }) {
    const canRecover = a.detail.recovery && b.detail.recovery;
    const figures: FigureSpec<HerdLab>[] = [
      { metric: "served", tone: "good", lead: true },
      { metric: "gaveUp", tone: "bad", lead: true },
      { metric: "requests", tone: "request" },
    ];
    if (!canRecover) figures.push({ metric: "retryPeak", tone: "retry" });
    if (a.summary.wasted || b.summary.wasted || canRecover)
      figures.push({ metric: "wasted", tone: "muted" });
    if (canRecover)
      figures.push({
        metric: "recovered",
        tone: summary.recovered ? "good" : "bad",
        format: (yes) => shared()[yes ? "on" : "off"],
      });
    return figures;
  },
};

const isSteady = ({ a, b }: ResolvedLink): boolean =>
  a.settings.rate !== 0 && b.settings.rate !== 0;

export const herd: LabPage<HerdLab> = {
  name: "herd",
  text: () => text().lab,
  headline: ["backoff", "guard"],
  inMenu: ["seeds", "compare", "sweep"],
  tabs: [
    sideBySideTab(herdSides),
    ...studyViews(({ link }) => ({
      served: "high",
      gaveUp: "low",
      // Without a stream of new clients, recovery is no reason to prefer a strategy.
      ...(isSteady(link) ? { recovered: "high" } : {}),
      requests: "low",
      retryPeak: "low",
      wasted: "low",
      lastServedMs: null,
      dropped: null,
      heldBack: null,
      clients: null,
      latecomers: null,
      ...(isSteady(link) ? {} : { recovered: null }),
    })),
  ],
};
