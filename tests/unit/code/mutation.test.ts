// Measures the grader: every mutant of a right program must fail, or be listed as harmless.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { passes } from "./grading";
import { HARMLESS } from "./harmless-mutants";
import { mutants } from "./mutants";
import { EXERCISES, listing, submission } from "./programs";

const exerciseOf = (path) => path.split("/")[0];
const mutantsOf = (path) =>
  mutants(path.endsWith("/solution") ? listing(exerciseOf(path), "solution") : submission(path));
const harmlessOf = (path) => Object.values(HARMLESS[path]).flat();

test.each(Object.keys(HARMLESS))(
  "of the mutants of %s, only the harmless pass",
  { timeout: 600_000 },
  async (path) => {
    const survivors = [];
    for (const { name, code } of mutantsOf(path)) {
      if (await passes(exerciseOf(path), code)) survivors.push(name);
    }
    expect(survivors.sort()).toEqual(harmlessOf(path).sort());
  },
);

test.each(EXERCISES)("the docs give the score of %s", (exercise) => {
  const paths = Object.keys(HARMLESS).filter((path) => exerciseOf(path) === exercise);
  const [all, harmless] = [paths.flatMap(mutantsOf).length, paths.flatMap(harmlessOf).length];
  expect(readFileSync("docs/code-lab.md", "utf8").split("\n")).toContain(
    `| \`${exercise}\` | ${all} | ${all - harmless} | ${harmless} |`,
  );
});
