import type { LayersDetail } from "#core";
import { text } from "#messages/layers";
import { number } from "../../i18n/format";
import type { LabPage, SideRun } from "../../lab-kit/page";
import { type SideBySide, sideBySideTab } from "../../lab-kit/SideBySide";
import { Scene } from "./Scene";

function outcome({ summary, settings, detail }: SideRun<LayersDetail>): string {
  const retrying = detail.retries.filter(Boolean).length;
  const product =
    retrying > 1 ? `${new Array(retrying).fill(settings.attempts).join(" × ")} = ` : "";
  const { calls = 0, served = 0, clients: all = 0 } = summary;
  return text().outcome({ tries: product + number(detail.tries), calls, served, all });
}

const layersSides: SideBySide<LayersDetail> = {
  Scene,
  legend: () => text().legend,
  caption: ({ a, b }) => `**A:** ${outcome(a)}. **B:** ${outcome(b)}.`,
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

export const layers: LabPage = {
  name: "layers",
  parent: "herd",
  text: () => text().lab,
  headline: ["retry-at"],
  isBroken: (settings) =>
    settings["retry-at"] === "every" && settings.layers !== 1 && settings.attempts !== 1,
  tabs: [sideBySideTab(layersSides, { label: () => text().lab.title })],
};
