import { text } from "#messages/http";
import { sidesCaption } from "../../lab-kit/caption";
import type { LabPage, Runs, SideRun } from "../../lab-kit/page";
import { evenTimeline } from "../../lab-kit/playback";
import { type SideBySide, sideBySideTab } from "../../lab-kit/SideBySide";
import { Scene } from "./Scene";
import { PLAY_MS } from "./towers";
import type { HttpLab } from "./types";

function sentence({ summary, settings }: SideRun): string {
  const { wasted = 0, gaveUp = 0, refused = 0, served = 0 } = summary;
  const say = text();
  const clauses = [
    wasted > 0 && say.wasted({ count: wasted, status: String(settings.status) }),
    wasted === 0 && refused > 0 && say.stoppedAtOnce({ status: String(settings.status) }),
    gaveUp > 0 && say.gaveUp({ count: gaveUp }),
    served > 0 && say.served({ count: served, all: gaveUp === 0 }),
  ];
  return clauses.filter(Boolean).join("; ");
}

function caption({ a, b }: Runs): string {
  return sidesCaption(sentence(a), sentence(b));
}

export const httpSides: SideBySide<HttpLab> = {
  Scene,
  conclusion: caption,
  legend: ({ a }) => text().legend({ status: String(a.settings.status) }),
  timeline: ({ a, b }) => evenTimeline(Math.max(a.endUs, b.endUs), PLAY_MS),
  figures(_, { a, b }) {
    const byGivingUp =
      a.summary.wasted === b.summary.wasted && a.summary.gaveUp !== b.summary.gaveUp;
    return [
      { metric: "wasted", tone: "bad", lead: !byGivingUp },
      { metric: "gaveUp", tone: "bad", lead: byGivingUp },
      { metric: "served", tone: "good" },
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
