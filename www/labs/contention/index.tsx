import type { JSX } from "preact";
import { text } from "#messages/contention";
import { duration, number } from "../../i18n/format";
import type { LabPage, Runs, SideRun } from "../../lab-kit/page";
import { type SceneProps, type SideBySide, sideBySideTab } from "../../lab-kit/SideBySide";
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
      description: number(run.summary.calls ?? 0),
      top: Math.max(runs.a.summary.calls ?? 0, runs.b.summary.calls ?? 0),
      layers: [{ tone: "request", path: area(calls?.atUs ?? [], calls?.values ?? []) }],
    },
  ];
  return <Tracks name={text().lab.title} tracks={tracks} time={time} endUs={endUs} />;
}

const inStep = ({ settings }: SideRun): boolean =>
  ["immediate", "fixed", "exponential"].includes(String(settings.backoff));

function caption({ a, b }: Runs<ContentionLab>): string {
  const lower = (metric: ContentionLab["metric"]): string | undefined => {
    const gap = (a.summary[metric] ?? 0) - (b.summary[metric] ?? 0);
    return gap === 0 ? undefined : gap < 0 ? "A" : "B";
  };
  const [thrifty, first] = [lower("calls"), lower("completionMs")];
  const [fewer, more] = thrifty === "A" ? [a, b] : [b, a];
  const collided =
    inStep(more) && !inStep(fewer) && (more.summary.calls ?? 0) > 1.25 * (fewer.summary.calls ?? 0);
  const hasty = first && (first === "A" ? a : b).settings.backoff === "immediate";
  return [
    text().fewer({ side: thrifty ?? "none" }),
    collided ? text().collide : "",
    text().sooner({ side: first ?? "none" }),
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
