import { text } from "#messages/webhook";
import { number } from "../../i18n/format";
import type { FigureSpec } from "../../lab-kit/Figures";
import type { FaultViewSpec } from "../../lab-kit/faults/spec";
import { faultTabs } from "../../lab-kit/faults/tabs";
import type { LabPage } from "../../lab-kit/page";
import { evenTimeline } from "../../lab-kit/playback";
import { type SideBySide, sideBySideTab } from "../../lab-kit/SideBySide";
import { labels } from "./labels";
import { PLAY_MS } from "./picture";
import { remark } from "./remark";
import { Scene } from "./Scene";
import type { WebhookLab } from "./types";

const HARMS: WebhookLab["harm"][] = [
  "appliedTwice",
  "wentBack",
  "appliedForged",
  "appliedReplay",
  "lost",
  "vanished",
  "missed",
];

const webhookSides: SideBySide<WebhookLab> = {
  Scene,
  conclusion: { text: () => text().findings, remark },
  legend: ({ a, b }) =>
    a.summary.crashed || b.summary.crashed
      ? `${text().legend} ${text().crashLegend}`
      : text().legend,
  timeline: ({ a, b }) => evenTimeline(Math.max(a.endUs, b.endUs), PLAY_MS),
  figures({ settings }, { a, b }) {
    const harms = HARMS.filter((metric) => a.summary[metric] || b.summary[metric]);
    const traffic: FigureSpec<WebhookLab>[] = [
      { metric: "timeouts", tone: "wait", lead: harms.length === 0 },
      { metric: "deliveries", tone: "request" },
    ];
    const format = (right: number): string => `${number(right)}/${number(settings.orders)}`;
    return [
      { metric: "ordersRight", tone: "good", lead: true, format },
      ...harms.map(
        (metric): FigureSpec<WebhookLab> => ({ metric, tone: "bad", lead: harms.length === 1 }),
      ),
      ...(harms.length <= 2 ? traffic : []),
    ];
  },
};

const webhookFaultViews: FaultViewSpec<WebhookLab> = {
  text: () => text().faultViews,
  labels,
  figures: [
    { metric: "applied", tone: "good" },
    { metric: "appliedTwice", tone: "bad" },
    { metric: "wentBack", tone: "bad" },
    { metric: "lost", tone: "bad" },
  ],
  controls: ["attempts", "gap-ms", "timeout-ms"],
  toleratedHarm: ({ summary: { vanished: count } }) =>
    count > 0 ? text().remarks.vanished({ count }) : undefined,
};

export const webhook: LabPage<WebhookLab> = {
  name: "webhook",
  text: () => text().lab,
  headline: ["answer"],
  headlineMax: 2,
  tabs: [sideBySideTab(webhookSides), ...faultTabs(webhookFaultViews)],
};
