// @vitest-environment happy-dom
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { compileArea } from "../../scripts/messages/area.mjs";
import { compileCatalogue } from "../../scripts/messages/catalogue.mjs";
import { compileMessage } from "../../scripts/messages/message.mjs";
import * as format from "../../www/i18n/format";
import { asLanguage, language } from "../../www/i18n/language";
import * as runtime from "../../www/i18n/messages";

const DELIVERIES = "{n, plural, =0 {nessuna} one {# consegna} other {# consegne}}";

test.each([
  ["it", DELIVERIES, { n: 0 }, "nessuna"],
  ["it", DELIVERIES, { n: 1 }, "1 consegna"],
  ["it", DELIVERIES, { n: 1.2 }, "1 consegna"],
  ["it", DELIVERIES, { n: 1e6 }, "1.000.000 consegne"],
  ["it", "l'ordine dell''{x} '{'}", { x: "app" }, "l'ordine dell'app {}"],
  ["en", "{x}{y}", { x: 1000, y: 2 }, "10002"],
  ["en", "{c, number, euros}, {s, number, percent}", { c: 1550, s: 0.3 }, "€15.50, 30%"],
  ["en", "{t, number, duration}", { t: 1.2e6 }, "1.2\u00a0s"],
  ["en", "{n, selectordinal, one {#st} two {#nd} few {#rd} other {#th}}", { n: 22 }, "22nd"],
  ["en", "{tied, select, true {Joint} other {First}}", { tied: true }, "Joint"],
  ["en", "{x, select, a {A} other {<b>{x}}}", { x: "constructor" }, "<b>constructor"],
])("%s: %s with %o", (tag, source, values, expected) => {
  language.value = tag;
  const message = new Function("f", "m", `return ${compileMessage(source, tag).code}`);
  expect(message(format, runtime)(values)).toBe(expected);
});

test.each([
  [{ a: "x" }, {}, "a: is missing"],
  [{}, { a: "x" }, "a: is not in en"],
  [{ a: "x" }, { a: " " }, "a: is empty"],
  [{ a: ["x", "y"] }, { a: ["x"] }, "a.1: is missing"],
  [{ a: { b: "x" } }, { a: "x" }, "a: is a message, not a group"],
  [{ a: "{n}" }, { a: "{m}" }, "a: has the arguments {m}, not {n}"],
  [{ a: "of {n}" }, { a: "dell'{n}" }, "a: has the arguments {}, not {n}"],
  [{ a: "{n}" }, { a: "{n" }, "a: not ICU MessageFormat"],
  [{ a: "{n}" }, { a: "{n, plural, other {#}}" }, 'a: the plural lacks the category "one"'],
  [{ a: "{n}" }, { a: "{n, plural, one {} few {} other {}}" }, "a: this language has no plural"],
  [{ a: "{n}" }, { a: "{n, plural, one {order #1} other {}}" }, "a: in a plural, # is the count"],
  [{ a: "{n}" }, { a: "{n, number, euro}" }, "a: the style of {n} must be one of"],
  [{ a: "{n, number}" }, { a: "{n, select, other {}}" }, "a: {n} is used both as"],
])("%o beside %o fails the build", (en, it, problem) => {
  expect(compileArea("x", { en, it }).problems).toEqual([
    expect.stringContaining(`it/x.json: ${problem}`),
  ]);
});

test("each language needs its own plural categories", () => {
  expect(() => compileMessage("{n, plural, one {} other {}}", "pl")).toThrow(/"many"|"few"/);
});

test("a third language is one folder and one line", () => {
  const folder = mkdtempSync(join(tmpdir(), "riprova-messages-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync("content/messages", folder, { recursive: true });
  cpSync("content/messages/en", join(folder, "nl"), { recursive: true });
  expect(() => compileCatalogue(folder)).toThrow("nl/ is not listed");

  const list = join(folder, "languages.json");
  writeFileSync(list, readFileSync(list, "utf8").replace("{", '{ "nl": "Nederlands",'));
  for (const source of compileCatalogue(folder).values()) expect(source).toContain('"nl":');
});

test("a tag with a region finds its language", () => {
  expect(["it-IT", " IT_ch", "en", "ita", undefined].map(asLanguage)).toEqual([
    "it",
    "it",
    "en",
    undefined,
    undefined,
  ]);
});
