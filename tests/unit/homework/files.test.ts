// @vitest-environment happy-dom
import "./homework";
import { beforeEach, expect, test } from "vitest";
import { toSpreadsheet } from "../../../www/lab-kit/study/csv";
import { fromFile, toFile } from "../../../www/screens/homework/file";
import { linkedAssignment } from "../../../www/screens/homework/link";
import {
  addFiles,
  assignmentsOf,
  keptFiles,
  readRoster,
  studentsOf,
} from "../../../www/screens/homework/marks/roster";
import { fileOf, WHOLE } from "./homework";

const json = JSON.stringify(WHOLE);
const fates = async (...files) => (await addFiles(files)).map(({ fate }) => fate);
const students = () => studentsOf(readRoster(keptFiles.value));

beforeEach(() => {
  keptFiles.value = [];
});

test("a file reads back as it was saved, with either BOM too", async () => {
  const { format, version, ...handIn } = { ...WHOLE, code: { pay: "// è\n" } };
  const saved = await toFile(handIn).text();
  for (const bytes of [saved, `\ufeff${saved}`, Buffer.from(`\ufeff${saved}`, "utf16le")]) {
    expect(await fromFile(new Blob([bytes]))).toEqual(handIn);
  }
});

test.each([
  ["damaged", ""],
  ["damaged", json.slice(0, -9)],
  ["damaged", JSON.stringify({ ...WHOLE, name: " \n" })],
  ["damaged", JSON.stringify({ ...WHOLE, savedAt: "soon" })],
  ["damaged", JSON.stringify({ ...WHOLE, code: "pay" })],
  ["newer", JSON.stringify({ ...WHOLE, version: 2 })],
  ["foreign", "null"],
  ["foreign", '{"name":"riprova","version":1}'],
  ["foreign", "PK\x03\x04"],
  ["oversized", json.padEnd(1_000_001)],
])("a %s file is refused (%#)", async (refusal, content) => {
  expect(await fromFile(new Blob([content]))).toBe(refusal);
});

test("a student's latest file counts, in whatever order the files come", async () => {
  const later = fileOf({ name: " anna  ROSSI", savedAt: "2026-03-02T10:00:00Z" });
  expect(await fates(fileOf(), fileOf())).toEqual(["added", "duplicate"]);
  expect(await fates(later, fileOf())).toEqual(["replaces", "older"]);
  expect(students().map(({ handIn }) => handIn.savedAt)).toEqual(["2026-03-02T10:00:00.000Z"]);
});

test("namesakes, and students who share a browser, each keep a row", async () => {
  await fates(fileOf(), fileOf({ id: "b" }), fileOf({ name: "Bruno" }));
  expect(students().map(({ label, sharesWith }) => [label, ...sharesWith])).toEqual([
    ["Anna Rossi (1)", "Bruno"],
    ["Anna Rossi (2)"],
    ["Bruno", "Anna Rossi"],
  ]);
});

test("drops that overlap lose no file, up to the limit", async () => {
  const drop = (from) =>
    fates(...Array.from({ length: 200 }, (_, n) => fileOf({ id: `${from + n}` })));
  const all = (await Promise.all([drop(0), drop(200), drop(400)])).flat();
  expect(students()).toHaveLength(500);
  expect(all.filter((fate) => fate === "full")).toHaveLength(100);
});

test("the class's assignment is the one that most files name", async () => {
  const sets = [["crash"], ["crash", "pay"], ["crash", "pay"]];
  await fates(...sets.map((tasks, n) => fileOf({ id: `${n}`, assignment: { tasks } })));
  expect(assignmentsOf(readRoster(keptFiles.value))[0].tasks).toEqual(["crash", "pay"]);
});

test("a link's lists may be typed loosely, and a Write level stands for its exercise", () => {
  const read = (query) => linkedAssignment(new URLSearchParams(query));
  expect(read("levels=Crash, race,write-handler&exercises=handler").tasks).toEqual([
    "race",
    "crash",
    "handler",
  ]);
  expect(read("exercises=crash")).toMatchObject({ type: "unknown", value: "crash" });
  expect(read("v=2&levels=crash").type).toBe("unknown-version");
  expect(read("")).toBeUndefined();
});

test("a spreadsheet gets its own separator and decimals, and text stays text", async () => {
  const row = ["Zoë", 66.7, new Date(2026, 2, 1, 14, 5), '=HYPERLINK("x")', "007", "a;@b", ""];
  const written = async (language) =>
    Buffer.from(await toSpreadsheet([row], language).arrayBuffer()).toString();
  const texts = ['"\'=HYPERLINK(""x"")"', `"'007"`, `"a;'@b"`, "\r\n"];
  expect(await written("en")).toBe(
    ['\ufeff"Zoë"', "66.7", "2026-03-01 14:05:00", ...texts].join(","),
  );
  expect(await written("it")).toBe(
    ['\ufeff"Zoë"', "66,7", "2026-03-01 14:05:00", ...texts].join(";"),
  );
});
