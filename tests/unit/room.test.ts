// @vitest-environment happy-dom
import { expect, test } from "vitest";
import { chooseLanguage } from "../../www/i18n/language";
import { sentenceOf } from "../../www/screens/room/projector/sentence";

const run = (standings, figures) => ({
  accounts: Object.entries(standings).flatMap(([standing, count]) =>
    Array(count).fill({ standing }),
  ),
  ...standings,
  ...figures,
});

chooseLanguage("en");

test("clients added for the second run do not make jitter seem to raise the spike", () => {
  const runs = [run({ paid: 2 }, { peak: 2 }), run({ paid: 22 }, { peak: 11 })];
  expect(sentenceOf("herd", { runs, finding: "jitter-did-not-help" })).toContain(
    "from 100% of the herd to 50%",
  );
});

test("a statement says who has no receipt yet", () => {
  const said = (standings) =>
    sentenceOf("statement", {
      runs: [run(standings, { lost: 2, replayed: 1 })],
      finding: "keys-held",
    });
  expect(said({ paid: 1, trying: 1 })).toContain("1 is still waiting for a receipt");
  expect(said({ paid: 2 })).not.toContain("waiting");
});
