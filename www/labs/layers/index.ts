import { text } from "#messages/layers";
import { number } from "../../i18n/format";
import type { FigureSpec } from "../../lab-kit/Figures";
import type { LabPage, SideRun } from "../../lab-kit/page";
import { type SideBySide, sideBySideTab } from "../../lab-kit/SideBySide";
import { Scene } from "./Scene";
import type { LayersLab } from "./types";

function remark({ summary, settings, detail }: SideRun<LayersLab>): string {
  const retrying = detail.retries.filter(Boolean).length;
  const product =
    retrying > 1 ? `${new Array(retrying).fill(settings.attempts).join(" × ")} = ` : "";
  const { remarks } = text();
  const failed = summary.calls - summary.served;
  const ceiling = remarks.ceiling({ product, tries: detail.tries });
  if (failed === 0) return `${remarks.untested} ${ceiling}`;
  return summary.gaveUp === 0 ? `${remarks.allServed({ failed })} ${ceiling}` : ceiling;
}

const FIGURES: FigureSpec<LayersLab>[] = [
  { metric: "calls", tone: "retry", lead: true },
  { metric: "served", tone: "good" },
  { metric: "gaveUp", tone: "bad" },
];

const layersSides: SideBySide<LayersLab> = {
  Scene,
  legend: () => text().legend,
  conclusion: { text: () => text().findings, remark },
  figures: ({ detail: { theory } }) =>
    FIGURES.map((figure) => ({
      ...figure,
      note: text().theory({ value: number(theory[figure.metric] ?? 0, 1) }),
    })),
};

export const layers: LabPage<LayersLab> = {
  name: "layers",
  parent: "herd",
  text: () => text().lab,
  headline: ["retry-at"],
  inMenu: ["sides"],
  tabs: [sideBySideTab(layersSides, { label: () => text().lab.title })],
};
