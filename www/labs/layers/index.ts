import { text } from "#messages/layers";
import { number } from "../../i18n/format";
import type { LabPage, SideRun } from "../../lab-kit/page";
import { type SideBySide, sideBySideTab } from "../../lab-kit/SideBySide";
import { Scene } from "./Scene";
import type { LayersLab } from "./types";

function outcome({ summary, settings, detail }: SideRun<LayersLab>): string {
  const retrying = detail.retries.filter(Boolean).length;
  const product =
    retrying > 1 ? `${new Array(retrying).fill(settings.attempts).join(" × ")} = ` : "";
  const { calls = 0, served = 0, clients: all = 0 } = summary;
  return text().outcome({ tries: product + number(detail.tries), calls, served, all });
}

const layersSides: SideBySide<LayersLab> = {
  Scene,
  legend: () => text().legend,
  conclusion: ({ a, b }) => `**A:** ${outcome(a)}. **B:** ${outcome(b)}.`,
  figures: ({ detail: { theory } }) => [
    {
      metric: "calls",
      tone: "retry",
      lead: true,
      note: text().theory({ value: number(theory.calls ?? 0, 1) }),
    },
    {
      metric: "served",
      tone: "good",
      note: text().theory({ value: number(theory.served ?? 0, 1) }),
    },
    {
      metric: "gaveUp",
      tone: "bad",
      note: text().theory({ value: number(theory.gaveUp ?? 0, 1) }),
    },
  ],
};

export const layers: LabPage<LayersLab> = {
  name: "layers",
  parent: "herd",
  text: () => text().lab,
  headline: ["retry-at"],
  tabs: [sideBySideTab(layersSides, { label: () => text().lab.title })],
};
