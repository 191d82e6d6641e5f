import type { ResolvedLink } from "#core";
import { text } from "#messages/herd";
import { text as shared } from "#messages/lab-kit";
import type { FigureSpec } from "../../lab-kit/Figures";
import type { LabPage } from "../../lab-kit/page";
import { type SideBySide, sideBySideTab } from "../../lab-kit/SideBySide";
import { studyViews } from "../../lab-kit/study/tabs";
import { caption } from "./caption";
import { HerdScene } from "./Scene";
import type { HerdLab } from "./types";

export const herdSides: SideBySide<HerdLab> = {
  Scene: HerdScene,
  conclusion: caption,
  legend: ({ a, b }) =>
    a.summary.wasted || b.summary.wasted ? text().overloadLegend : text().legend,
  figures({ summary }, { a, b }) {
    const both = (metric: HerdLab["metric"]): boolean =>
      Boolean(a.summary[metric] && b.summary[metric]);
    const figures: FigureSpec<HerdLab>[] = [
      { metric: "served", tone: "good", lead: true },
      { metric: "gaveUp", tone: "bad", lead: true },
      { metric: "requests", tone: "request" },
    ];
    if (!both("latecomers")) figures.push({ metric: "retryPeak", tone: "retry" });
    if (a.summary.wasted || b.summary.wasted || both("latecomers"))
      figures.push({ metric: "wasted", tone: "muted" });
    if (both("latecomers"))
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
