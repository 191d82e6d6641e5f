import "./checkout.css";
import { text } from "#messages/checkout";
import type { FigureSpec } from "../../lab-kit/Figures";
import type { FaultViewSpec } from "../../lab-kit/faults/spec";
import { faultTabs } from "../../lab-kit/faults/tabs";
import { flowTimeline } from "../../lab-kit/flow/Flow";
import type { LabPage, SideRun } from "../../lab-kit/page";
import { type SideBySide, sideBySideTab } from "../../lab-kit/SideBySide";
import { labels } from "./labels";
import { Scene } from "./Scene";
import type { CheckoutLab } from "./types";

type Figure = FigureSpec<CheckoutLab>;

const NO_ORDER: Figure = { metric: "paidNoOrder", tone: "bad" };
const NO_EMAIL: Figure = { metric: "missingEmails", tone: "bad" };
const CHARGED_TWICE: Figure = { metric: "doubleCharged", tone: "bad" };
const TWO_ORDERS: Figure = { metric: "duplicateOrders", tone: "bad" };
const TWO_EMAILS: Figure = { metric: "duplicateEmails", tone: "retry" };
const GRAVEST_FIRST = [NO_ORDER, CHARGED_TWICE, TWO_ORDERS, NO_EMAIL, TWO_EMAILS];
/** How far each customer got, so these add up to all of them. */
const ENDINGS: Figure[] = [
  { metric: "finished", tone: "good" },
  { metric: "unpaid", tone: "muted" },
  NO_ORDER,
  NO_EMAIL,
];
const REPEATS = [CHARGED_TWICE, TWO_ORDERS, TWO_EMAILS];

function remark({ summary, faultsStruck }: SideRun<CheckoutLab>): string | undefined {
  const { complete, paidNoOrder, doubleCharged, duplicateOrders, missingEmails } = summary;
  if (complete === 0 || paidNoOrder + doubleCharged + duplicateOrders + missingEmails > 0)
    return undefined;
  const { crashes, deadLettered } = summary;
  const { remarks } = text();
  if (crashes > 0) return remarks.despiteCrashes({ crashes });
  if (deadLettered > 0) return remarks.redriven({ count: deadLettered });
  return faultsStruck > 0 ? remarks.despiteFaults({ faults: faultsStruck }) : remarks.untested;
}

const checkoutSides: SideBySide<CheckoutLab> = {
  Scene,
  conclusion: { text: () => text().findings, remark },
  legend: () => text().legend,
  timeline: ({ a, b }) => flowTimeline(Math.max(a.endUs, b.endUs)),
  figures(_, { a, b }) {
    const gravest = GRAVEST_FIRST.find(({ metric }) => a.summary[metric] + b.summary[metric] > 0);
    return [...ENDINGS, ...REPEATS].map((figure) => ({
      ...figure,
      lead: figure === (gravest ?? NO_ORDER),
    }));
  },
};

const checkoutFaultViews: FaultViewSpec<CheckoutLab> = {
  text: () => text().faultViews,
  labels,
  figures: [NO_ORDER, ...REPEATS],
  controls: ["recovery", "dedupe", "email-key"],
};

export const checkout: LabPage<CheckoutLab> = {
  name: "checkout",
  text: () => text().lab,
  headline: ["design"],
  tabs: [sideBySideTab(checkoutSides), ...faultTabs(checkoutFaultViews)],
};
