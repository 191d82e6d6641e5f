import type { PaymentFact, PaymentsDetail, PaymentsMetric } from "#core";
import { text } from "#messages/payments";
import { number } from "../../i18n/format";
import type { FigureSpec } from "../../lab-kit/Figures";
import type { FaultViewSpec } from "../../lab-kit/faults/spec";
import { faultTabs } from "../../lab-kit/faults/tabs";
import type { LabPage } from "../../lab-kit/page";
import { evenTimeline } from "../../lab-kit/playback";
import { type SideBySide, sideBySideTab } from "../../lab-kit/SideBySide";
import { caption } from "./caption";
import { labels } from "./labels";
import { Scene } from "./Scene";
import { StoreContents } from "./StoreContents";

const PLAY_MS = 16_000;

export const paymentsSides: SideBySide<PaymentsDetail, PaymentFact> = {
  Scene,
  caption,
  legend: () => text().legend,
  timeline: ({ a, b }) => evenTimeline(Math.max(a.endUs, b.endUs), PLAY_MS),
  figures({ detail }, { a, b }) {
    const occurs = (metric: string): boolean => Boolean(a.summary[metric] || b.summary[metric]);
    const reused = occurs("confirmedUncharged") || occurs("refused");
    const figures: FigureSpec[] = [
      { metric: "doubleCharged", tone: "bad", lead: !reused || occurs("doubleCharged") },
      { metric: "confirmed", tone: "good" },
      { metric: "charges", tone: "money" },
      reused
        ? { metric: "confirmedUncharged", tone: "bad", lead: true }
        : { metric: "chargedUnconfirmed", tone: "bad" },
      reused ? { metric: "refused", tone: "muted" } : { metric: "attempts", tone: "request" },
    ];
    // A blank note keeps a side with no theory in line with the other.
    const blank = a.detail.theory || b.detail.theory ? " " : undefined;
    return figures.map((figure) => {
      const expected = detail.theory?.[figure.metric as PaymentsMetric];
      return {
        ...figure,
        note: expected === undefined ? blank : text().theory({ value: number(expected, 1) }),
      };
    });
  },
};

export const paymentsFaultViews: FaultViewSpec<PaymentsDetail, PaymentFact> = {
  text: () => text().faultViews,
  labels,
  figures: [
    { metric: "charges", tone: "money" },
    { metric: "attempts", tone: "request" },
    { metric: "confirmed", tone: "good" },
    { metric: "doubleCharged", tone: "bad" },
  ],
  controls: ["attempts", "lease-ms", "forward-key"],
  Aside: ({ run, time }) => StoreContents({ accounts: run.detail.accounts, us: time.value }),
};

export const payments: LabPage = {
  name: "payments",
  text: () => text().lab,
  headline: ["key", "store"],
  isBroken: (settings) =>
    settings.key !== "stable" ||
    settings.store !== "atomic" ||
    settings["forward-key"] === "off" ||
    settings["lease-ms"] === 0 ||
    settings["retry-409"] === "off",
  tabs: [sideBySideTab(paymentsSides), ...faultTabs(paymentsFaultViews)],
};
