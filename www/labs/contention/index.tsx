import type { JSX } from "preact";
import { text } from "#messages/contention";
import { duration, number } from "../../i18n/format";
import type { LabPage, Runs, SideRun } from "../../lab-kit/page";
import { type SceneProps, type SideBySide, sideBySideTab } from "../../lab-kit/SideBySide";
import { ranking } from "../../lab-kit/standings";
import { area, type Track, Tracks, ticks } from "../../ui/Tracks";
import { ChartsView } from "./ChartsView";
import type { ContentionLab } from "./types";

function Scene({ run, runs, time, endUs }: SceneProps<ContentionLab>): JSX.Element {
  const { stride, writesUs } = run.detail;
  const rows = [...writesUs].sort((a, b) => (a.at(-1) ?? 0) - (b.at(-1) ?? 0));
  const marks = (part: (writes: number[]) => number[]): [number, number][] =>
    rows.flatMap((writes, row) => part(writes).map((us): [number, number] => [us, row + 0.5]));
  const calls = run.series.find(({ metric }) => metric === "calls");
  const tracks: Track[] = [
    {
      title: stride > 1 ? text().sampledWrites({ stride }) : text().writes,
      description: "",
      top: rows.length,
      unscaled: true,
      weight: 3,
      layers: [
        { tone: "fault", name: text().failed, path: ticks(marks((writes) => writes.slice(0, -1))) },
        {
          tone: "good",
          name: text().succeeded,
          path: ticks(
            marks((writes) => writes.slice(-1)),
            4,
          ),
        },
      ],
    },
    {
      title: text().callsSoFar,
      description: number(run.summary.calls),
      top: Math.max(runs.a.summary.calls, runs.b.summary.calls),
      layers: [{ tone: "request", path: area(calls?.atUs ?? [], calls?.values ?? []) }],
    },
  ];
  return <Tracks name={text().lab.title} tracks={tracks} time={time} endUs={endUs} />;
}

function caption({ a, b }: Runs<ContentionLab>): string {
  const lowest = (metric: ContentionLab["metric"]): SideRun<ContentionLab> | undefined =>
    ranking([a, b], ({ summary }) => [summary[metric]], "low").first[0];
  const [thrifty, first] = [lowest("calls"), lowest("completionMs")];
  const wasteful = thrifty && (thrifty === a ? b : a);
  const collided =
    wasteful?.detail.waiting === "in-step" && thrifty?.detail.waiting === "scattered";
  const slower = first && (first === a ? b : a);
  const hasty = first?.detail.waiting === "not-at-all" && slower?.detail.waiting !== "not-at-all";
  return [
    text().fewer({ side: thrifty?.side.toUpperCase() ?? "none" }),
    collided ? text().collide : "",
    text().sooner({ side: first?.side.toUpperCase() ?? "none" }),
    hasty ? text().cannotOverload : "",
  ].join(" ");
}

const contentionSides: SideBySide<ContentionLab> = {
  Scene,
  conclusion: caption,
  legend: () => text().legend,
  figures: () => [
    { metric: "calls", tone: "request", lead: true },
    { metric: "done", tone: "good" },
    { metric: "completionMs", tone: "wait", lead: true, format: (ms) => duration(ms * 1e3) },
  ],
};

export const contention: LabPage<ContentionLab> = {
  name: "contention",
  parent: "herd",
  text: () => text().lab,
  headline: ["backoff"],
  inMenu: ["sides", "charts"],
  tabs: [
    sideBySideTab(contentionSides, { label: () => text().lab.title }),
    {
      name: "charts",
      label: () => text().chartsTab,
      heading: () => text().chartsHeading,
      standalone: true,
      keys: ["runs", "scale"],
      Component: ChartsView,
    },
  ],
};
