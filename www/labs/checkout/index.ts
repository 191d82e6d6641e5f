import { text } from "#messages/checkout";
import type { FigureSpec } from "../../lab-kit/Figures";
import type { FaultViewSpec } from "../../lab-kit/faults/spec";
import { faultTabs } from "../../lab-kit/faults/tabs";
import { flowTimeline } from "../../lab-kit/flow/Flow";
import type { LabPage } from "../../lab-kit/page";
import { type SideBySide, sideBySideTab } from "../../lab-kit/SideBySide";
import { caption } from "./caption";
import { labels } from "./labels";
import { Scene } from "./Scene";
import type { CheckoutLab } from "./types";

const AUDIT: FigureSpec<CheckoutLab>[] = [
  { metric: "paidNoOrder", tone: "bad" },
  { metric: "doubleCharged", tone: "bad" },
  { metric: "duplicateOrders", tone: "bad" },
  { metric: "missingEmails", tone: "bad" },
  { metric: "duplicateEmails", tone: "retry" },
];

export const checkoutSides: SideBySide<CheckoutLab> = {
  Scene,
  conclusion: caption,
  legend: () => text().legend,
  timeline: ({ a, b }) => flowTimeline(Math.max(a.endUs, b.endUs)),
  figures(_, { a, b }) {
    const gravest = AUDIT.find(({ metric }) => a.summary[metric] || b.summary[metric]) ?? AUDIT[0];
    return AUDIT.map((figure) => ({ ...figure, lead: figure === gravest }));
  },
};

export const checkoutFaultViews: FaultViewSpec<CheckoutLab> = {
  text: () => text().faultViews,
  labels,
  figures: AUDIT.filter(({ metric }) => metric !== "missingEmails"),
  controls: ["recovery", "dedupe", "email-key"],
};

export const checkout: LabPage<CheckoutLab> = {
  name: "checkout",
  text: () => text().lab,
  headline: ["design"],
  tabs: [sideBySideTab(checkoutSides), ...faultTabs(checkoutFaultViews)],
};
