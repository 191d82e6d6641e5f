import { text } from "#messages/http";
import type { LabPage, SideRun } from "../../lab-kit/page";
import { evenTimeline } from "../../lab-kit/playback";
import { type SideBySide, sideBySideTab } from "../../lab-kit/SideBySide";
import { Scene } from "./Scene";
import { PLAY_MS } from "./towers";
import type { HttpLab } from "./types";

function remark({ summary, settings }: SideRun<HttpLab>): string | undefined {
  const { wasted, gaveUp, refused, busy } = summary;
  const { remarks } = text();
  if (busy + refused === 0) return remarks.untested;
  const held = [
    busy > 0 && gaveUp === 0 && remarks.outlasted({ busy }),
    refused > 0 && wasted === 0 && remarks.stopped({ refused, status: settings.status }),
  ];
  return held.filter(Boolean).join(" ") || undefined;
}

const httpSides: SideBySide<HttpLab> = {
  Scene,
  conclusion: { text: () => text().findings, remark },
  legend: ({ a }) => text().legend({ status: a.settings.status }),
  timeline: ({ a, b }) => evenTimeline(Math.max(a.endUs, b.endUs), PLAY_MS),
  figures(_, { a, b }) {
    const byGivingUp =
      a.summary.wasted === b.summary.wasted && a.summary.gaveUp !== b.summary.gaveUp;
    return [
      { metric: "wasted", tone: "bad", lead: !byGivingUp },
      { metric: "gaveUp", tone: "bad", lead: byGivingUp },
      { metric: "served", tone: "good" },
      { metric: "refused", tone: "muted" },
      { metric: "requests", tone: "request" },
    ];
  },
};

export const http: LabPage<HttpLab> = {
  name: "http",
  text: () => text().lab,
  headline: ["retry-on"],
  tabs: [sideBySideTab(httpSides, { label: () => text().tab })],
};
