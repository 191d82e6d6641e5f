// @vitest-environment happy-dom
// Part of the build. The type check covers fixed shapes; this covers words looked up by name.
import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { catalogue, initSync, measure } from "#core";

const pairs = vi.hoisted(() => []);
vi.mock("../../www/i18n/language", async (original) => {
  const real = await original();
  const bilingual = (en, it) => {
    pairs.push([en, it]);
    return real.bilingual(en, it);
  };
  return { ...real, bilingual };
});

initSync({ module: readFileSync("pkg/riprova_bg.wasm") });
await import("../../www/app/screens");
const { LAB_PAGES } = await import("../../www/labs");
const { text: kit } = await import("#messages/lab-kit");

function shape(value) {
  if (typeof value !== "object" || value === null) return typeof value;
  // An exercise lists what it supplies under each language's own function names.
  const part = (key, inner) => shape(key === "supplies" ? Object.values(inner) : inner);
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, part(key, inner)]));
}

test("the Italian has everything that the English has", () => {
  for (const [en, it] of pairs) expect(shape(it)).toEqual(shape(en));
});

test.each(catalogue())("everything that the $name lab declares has words", (lab) => {
  const { presets, params, metrics } = LAB_PAGES.find(({ name }) => name === lab.name).text();
  expect(Object.keys(presets).sort()).toEqual(lab.presets.map(({ name }) => name).sort());
  expect(Object.keys(metrics)).toEqual(
    expect.arrayContaining(Object.keys(measure(lab.name, "").summary)),
  );
  for (const { name, kind } of lab.params) {
    const words = params[name] ?? kit().params[name];
    expect(words?.label, name).toBeTruthy();
    // Switches share their words, and methods and statuses need none.
    const choices = (kind.choices ?? []).filter((choice) => !/^(on|off|[A-Z\d]+)$/.test(choice));
    expect(Object.keys(words.choices ?? {}), name).toEqual(expect.arrayContaining(choices));
  }
});
