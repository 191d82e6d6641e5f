// @vitest-environment happy-dom
import { h, render } from "preact";
import { expect, test } from "vitest";
import { Code } from "../../www/ui/Code";

function shown(source, language) {
  const box = document.createElement("div");
  render(h(Code, { language }, source), box);
  return box;
}

const words = (box, kind) => [...box.querySelectorAll(`.${kind}`)].map((word) => word.textContent);

test.each([
  ["javascript", 'await pay("<b>&amp;") // once', ["await"], "// once"],
  ["python", 'if paid: return "<b>&amp;" # once', ["if", "return"], "# once"],
  ["sql", "DELETE FROM t WHERE k = '<b>&amp;' -- once", ["DELETE", "FROM", "WHERE"], "-- once"],
])("a line of %s is coloured, and stays text", (language, source, keywords, comment) => {
  const box = shown(source, language);
  expect(box.textContent).toBe(source);
  expect(words(box, "keyword")).toEqual(keywords);
  expect(words(box, "comment")).toEqual([comment]);
  expect(box.querySelector("b")).toBeNull();
});

test.each(["a", " ", "\n", "/[", '"\\'])("an endless run of %j is left plain", (unit) => {
  const source = `return ${unit.repeat(25_000)}`;
  const box = shown(source);
  expect(box.textContent).toBe(source);
  expect(box.querySelector(".token")).toBeNull();
});
