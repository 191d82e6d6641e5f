import { text } from "#messages/payments";
import { number } from "../../i18n/format";
import type { FigureSpec } from "../../lab-kit/Figures";
import type { FaultViewSpec } from "../../lab-kit/faults/spec";
import { faultTabs } from "../../lab-kit/faults/tabs";
import type { LabPage } from "../../lab-kit/page";
import { evenTimeline } from "../../lab-kit/playback";
import { type SideBySide, sideBySideTab } from "../../lab-kit/SideBySide";
import { labels } from "./labels";
import { Scene } from "./Scene";
import { StoreContents } from "./StoreContents";
import type { PaymentsLab } from "./types";

const PLAY_MS = 16_000;
const FIGURES_MAX = 5;

type Figure = FigureSpec<PaymentsLab>;

const TWICE: Figure = { metric: "doubleCharged", tone: "bad" };
const UNSEEN: Figure = { metric: "chargedUnconfirmed", tone: "bad" };
/** With `CONFIRMED`, the last two account for every order. */
const HARMS: Figure[] = [
  TWICE,
  { metric: "confirmedUncharged", tone: "bad" },
  UNSEEN,
  { metric: "unpaid", tone: "muted" },
];
const ALWAYS = [TWICE, UNSEEN];
const CONFIRMED: Figure = { metric: "confirmed", tone: "good" };
const TRAFFIC: Figure[] = [
  { metric: "charges", tone: "money" },
  { metric: "attempts", tone: "request" },
];

const paymentsSides: SideBySide<PaymentsLab> = {
  Scene,
  conclusion: {
    text: () => text().findings,
    remark({ summary, verdict }) {
      const { repeatsCaught: repeats, doubleCharged, confirmedUncharged } = summary;
      if (repeats === 0) return verdict.findings.length === 0 ? text().untested : undefined;
      return doubleCharged + confirmedUncharged === 0 ? text().held({ repeats }) : undefined;
    },
  },
  legend: () => text().legend,
  timeline: ({ a, b }) => evenTimeline(Math.max(a.endUs, b.endUs), PLAY_MS),
  figures({ detail }, { a, b }) {
    const occurs = ({ metric }: Figure): boolean => a.summary[metric] + b.summary[metric] > 0;
    const lead = HARMS.find(occurs) ?? TWICE;
    const harms = HARMS.filter((harm) => occurs(harm) || ALWAYS.includes(harm));
    const [first, ...rest] = harms.map((harm): Figure => ({ ...harm, lead: harm === lead }));
    const figures = [first as Figure, CONFIRMED, ...rest, ...TRAFFIC].slice(0, FIGURES_MAX);
    // A blank note keeps a side with no theory in line with the other.
    const blank = a.detail.theory || b.detail.theory ? " " : undefined;
    return figures.map((figure) => {
      const expected = detail.theory?.[figure.metric];
      return {
        ...figure,
        note: expected === undefined ? blank : text().theory({ value: number(expected, 1) }),
      };
    });
  },
};

const paymentsFaultViews: FaultViewSpec<PaymentsLab> = {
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

export const payments: LabPage<PaymentsLab> = {
  name: "payments",
  text: () => text().lab,
  headline: ["key", "store"],
  tabs: [sideBySideTab(paymentsSides), ...faultTabs(paymentsFaultViews)],
};
