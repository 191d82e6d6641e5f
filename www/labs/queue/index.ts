import { text } from "#messages/queue";
import type { FaultViewSpec } from "../../lab-kit/faults/spec";
import { faultTabs } from "../../lab-kit/faults/tabs";
import { flowTimeline } from "../../lab-kit/flow/Flow";
import type { LabPage, SideRun } from "../../lab-kit/page";
import { type SideBySide, sideBySideTab } from "../../lab-kit/SideBySide";
import { labels } from "./labels";
import { onCallView } from "./on-call/OnCall";
import { Scene } from "./Scene";
import type { QueueLab } from "./types";

function remark({ summary }: SideRun<QueueLab>): string | undefined {
  const { lost, leftOver, duplicates, skipped, failures, redriven } = summary;
  if (lost + leftOver + duplicates > 0) return undefined;
  if (skipped > 0) return text().remarks.once({ skipped });
  return failures > 0 ? text().remarks.kept({ failures, redriven }) : text().remarks.untested;
}

const queueSides: SideBySide<QueueLab> = {
  Scene,
  conclusion: { text: () => text().findings, remark },
  legend: () => text().legend,
  timeline: ({ a, b }) => flowTimeline(Math.max(a.endUs, b.endUs)),
  figures(_, { a, b }) {
    const occurs = (metric: QueueLab["metric"]): boolean =>
      Boolean(a.summary[metric] || b.summary[metric]);
    // The first five are the places where a message can be, so they add up to those sent.
    return [
      { metric: "done", tone: "good", lead: true },
      { metric: "queued", tone: "request" },
      { metric: "working", tone: "request" },
      { metric: "dead", tone: "fault" },
      { metric: "lost", tone: "bad", lead: occurs("lost") },
      { metric: "duplicates", tone: "bad", lead: occurs("duplicates") },
      { metric: "deliveries", tone: "muted" },
    ];
  },
};

const queueFaultViews: FaultViewSpec<QueueLab> = {
  text: () => text().faultViews,
  labels,
  figures: [
    { metric: "processed", tone: "good" },
    { metric: "deliveries", tone: "muted" },
    { metric: "lost", tone: "bad" },
    { metric: "duplicates", tone: "bad" },
    { metric: "stuck", tone: "bad" },
  ],
  controls: ["ack", "ordered", "visibility-ms"],
};

export const queue: LabPage<QueueLab> = {
  name: "queue",
  text: () => text().lab,
  headline: ["dlq"],
  inMenu: ["story"],
  tabs: [sideBySideTab(queueSides), onCallView, ...faultTabs(queueFaultViews)],
};
