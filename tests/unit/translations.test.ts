// @vitest-environment happy-dom
// `tsc` checks that every name a lab declares has words. This covers the choices of its parameters.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { catalogue, initSync } from "#core";

initSync({ module: readFileSync("pkg/riprova_bg.wasm") });
const { LAB_PAGES } = await import("../../www/labs");
const { text: kit } = await import("#messages/lab-kit");

test.each(catalogue())("every choice in the $name lab has words", (lab) => {
  const { params } = LAB_PAGES.find(({ name }) => name === lab.name).text();
  for (const { name, kind } of lab.params) {
    const words = params[name] ?? kit().params[name];
    expect(words?.label, name).toBeTruthy();
    // Switches share their words, and methods and statuses need none.
    const choices = (kind.choices ?? []).filter((choice) => !/^(on|off|[A-Z\d]+)$/.test(choice));
    expect(Object.keys(words.choices ?? {}), name).toEqual(expect.arrayContaining(choices));
  }
});
