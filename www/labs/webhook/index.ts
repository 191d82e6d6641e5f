import type { WebhookDetail, WebhookFact } from "#core";
import type { Story } from "../../faults/story";
import { faultViews } from "../../faults/views";
import { number } from "../../i18n/format";
import type { FigureSpec } from "../../lab/Figures";
import type { LabPage } from "../../lab/page";
import { evenTimeline } from "../../lab/playback";
import { type Stage, stageView } from "../../lab/Stage";
import { caption } from "./caption";
import { cast } from "./cast";
import { HARMS } from "./fates";
import { PLAY_MS } from "./picture";
import { Scene } from "./Scene";
import { labText, storyText, text } from "./strings";

export const webhookStage: Stage<WebhookDetail, WebhookFact> = {
  Scene,
  caption,
  legend: ({ a, b }) =>
    a.summary.crashed || b.summary.crashed
      ? `${text().legend} ${text().crashLegend}`
      : text().legend,
  timeline: ({ a, b }) => evenTimeline(Math.max(a.endUs, b.endUs), PLAY_MS),
  figures({ settings }, { a, b }) {
    const harms = HARMS.filter((metric) => a.summary[metric] || b.summary[metric]);
    const traffic: FigureSpec[] = [
      { metric: "timeouts", tone: "wait", lead: harms.length === 0 },
      { metric: "deliveries", tone: "request" },
    ];
    const format = (right: number): string => `${number(right)}/${number(Number(settings.orders))}`;
    return [
      { metric: "ordersRight", tone: "good", lead: true, format },
      ...harms.map((metric): FigureSpec => ({ metric, tone: "bad", lead: harms.length === 1 })),
      ...(harms.length <= 2 ? traffic : []),
    ];
  },
};

export const webhookStory: Story<WebhookDetail, WebhookFact> = {
  text: storyText,
  cast,
  figures: [
    { metric: "appliedForged", tone: "bad" },
    { metric: "appliedReplay", tone: "bad" },
    { metric: "appliedTwice", tone: "bad" },
    { metric: "appliedStale", tone: "bad" },
    { metric: "lost", tone: "bad" },
  ],
  controls: ["attempts", "gap-ms", "timeout-ms"],
};

export const webhook: LabPage = {
  name: "webhook",
  text: labText,
  headline: ["answer"],
  headlineMax: 2,
  isBroken: (settings) =>
    settings.answer === "before-storing" ||
    ["verify", "raw-body", "check-time", "dedupe", "skip-stale"].some(
      (defence) => settings[defence] === "off",
    ),
  views: [stageView(webhookStage), ...faultViews(webhookStory)],
};
