import type { CheckoutDetail, CheckoutFact } from "#core";
import type { Story } from "../../faults/story";
import { faultViews } from "../../faults/views";
import type { FigureSpec } from "../../lab/Figures";
import type { LabPage } from "../../lab/page";
import { type Stage, stageView } from "../../lab/Stage";
import { flowTimeline } from "../../views/flow/Flow";
import { caption } from "./caption";
import { cast } from "./cast";
import { Scene } from "./Scene";
import { labText, storyText, text } from "./strings";

const AUDIT: FigureSpec[] = [
  { metric: "paidNoOrder", tone: "bad" },
  { metric: "doubleCharged", tone: "bad" },
  { metric: "duplicateOrders", tone: "bad" },
  { metric: "missingEmails", tone: "bad" },
  { metric: "duplicateEmails", tone: "retry" },
];

export const checkoutStage: Stage<CheckoutDetail, CheckoutFact> = {
  Scene,
  caption,
  legend: () => text().legend,
  timeline: ({ a, b }) => flowTimeline(Math.max(a.endUs, b.endUs)),
  figures(_, { a, b }) {
    const gravest = AUDIT.find(({ metric }) => a.summary[metric] || b.summary[metric]) ?? AUDIT[0];
    return AUDIT.map((figure) => ({ ...figure, lead: figure === gravest }));
  },
};

export const checkoutStory: Story<CheckoutDetail, CheckoutFact> = {
  text: storyText,
  cast,
  figures: AUDIT.filter(({ metric }) => metric !== "missingEmails"),
  controls: ["recovery", "dedupe", "email-key"],
};

export const checkout: LabPage = {
  name: "checkout",
  text: labText,
  headline: ["design"],
  isBroken: (settings) =>
    settings.design !== "outbox" ||
    ["forward-key", "recovery", "dedupe", "dlq"].some((defence) => settings[defence] === "off"),
  views: [stageView(checkoutStage), ...faultViews(checkoutStory)],
};
