// Measures the grader: every mutant of a right program must fail, or be listed as harmless.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { failedCheck, passes } from "./grading";
import { HARMLESS } from "./harmless-mutants";
import { mutants, mutated } from "./mutants";
import { EXERCISES, listing, submission } from "./programs";

const exerciseOf = (path) => path.split("/")[0];
const codeOf = (path) =>
  path.endsWith("/solution") ? listing(exerciseOf(path), "solution") : submission(path);
const mutantsOf = (path) => mutants(codeOf(path));
const harmlessOf = (path) => Object.values(HARMLESS[path]).flat();

/** As few groups as it takes for no two changes of a group to overlap. */
function apart(changes) {
  const groups = [];
  for (const change of changes) {
    const isClear = ({ start, end }) => end <= change.start || start >= change.end;
    const group = groups.find((others) => others.every(isClear));
    if (group) group.push(change);
    else groups.push([change]);
  }
  return groups;
}

describe.each(Object.keys(HARMLESS))("of the mutants of %s", { timeout: 600_000 }, (path) => {
  const [exercise, code, all] = [exerciseOf(path), codeOf(path), mutantsOf(path)];
  const isListed = ({ name }) => harmlessOf(path).includes(name);

  test("each that is not listed as harmless fails", async () => {
    const survivors = [];
    // Neighbouring changes tend to break the same thing.
    let killer = "";
    for (const mutant of all.filter((mutant) => !isListed(mutant))) {
      killer = await failedCheck(exercise, mutated(code, [mutant]), [killer]);
      if (!killer) survivors.push(mutant.name);
    }
    expect(survivors).toEqual([]);
  });

  // A pass takes every check, so they are graded many at a time. Changes that are harmless apart
  // need not be so together: a group that fails is halved.
  async function failing(group) {
    if (await passes(exercise, mutated(code, group))) return [];
    if (group.length === 1) return [group[0].name];
    const half = group.length >> 1;
    return [...(await failing(group.slice(0, half))), ...(await failing(group.slice(half)))];
  }

  test("those listed exist, and pass", async () => {
    const listed = all.filter(isListed);
    expect(listed.map(({ name }) => name).sort()).toEqual(harmlessOf(path).sort());
    for (const group of apart(listed)) expect(await failing(group)).toEqual([]);
  });
});

test.each(EXERCISES)("the docs give the score of %s", (exercise) => {
  const paths = Object.keys(HARMLESS).filter((path) => exerciseOf(path) === exercise);
  const [all, harmless] = [paths.flatMap(mutantsOf).length, paths.flatMap(harmlessOf).length];
  expect(readFileSync("docs/code-lab.md", "utf8").split("\n")).toContain(
    `| \`${exercise}\` | ${all} | ${all - harmless} | ${harmless} |`,
  );
});
