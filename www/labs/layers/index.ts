import type { LayersDetail } from "#core";
import { number } from "../../i18n/format";
import type { LabPage, SideRun } from "../../lab-kit/page";
import { type SideBySide, sideBySideTab } from "../../lab-kit/SideBySide";
import { Scene } from "./Scene";
import { labText, text } from "./strings";

function outcome({ summary, settings, detail }: SideRun<LayersDetail>): string {
  const retrying = detail.retries.filter(Boolean).length;
  const product =
    retrying > 1 ? `${new Array(retrying).fill(settings.attempts).join(" × ")} = ` : "";
  const [calls, served, all] = [summary.calls, summary.served, summary.clients].map((value = 0) =>
    number(value),
  );
  return text().outcome(product + number(detail.tries), calls ?? "", served ?? "", all ?? "");
}

const stage: SideBySide<LayersDetail> = {
  Scene,
  legend: () => text().legend,
  caption: ({ a, b }) => `**A:** ${outcome(a)}. **B:** ${outcome(b)}.`,
  figures: ({ detail: { theory } }) => [
    {
      metric: "calls",
      tone: "retry",
      lead: true,
      note: text().theory(number(theory.calls ?? 0, 1)),
    },
    { metric: "served", tone: "good", note: text().theory(number(theory.served ?? 0, 1)) },
    { metric: "gaveUp", tone: "bad", note: text().theory(number(theory.gaveUp ?? 0, 1)) },
  ],
};

export const layers: LabPage = {
  name: "layers",
  parent: "herd",
  text: labText,
  headline: ["retry-at"],
  isBroken: (settings) =>
    settings["retry-at"] === "every" && settings.layers !== 1 && settings.attempts !== 1,
  views: [sideBySideTab(stage, { label: () => labText().title })],
};
