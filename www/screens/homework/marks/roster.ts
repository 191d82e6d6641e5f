// The files that the instructor has dropped: one for each student.
import { group } from "d3-array";
import { stored } from "../../../platform/storage";
import { CODE_CHARS_MAX } from "../../code/limit";
import type { Assignment } from "../assignment";
import { fromFile, type HandIn, type Refusal, readHandIn } from "../file";
import { isSame } from "../work";

export const STUDENTS_MAX = 500;

/** For `readRoster`, which needs the core and so cannot run while the page loads. */
export const keptFiles = stored<unknown>("marks.files", 1, (value) => value);

export function readRoster(value: unknown): HandIn[] {
  return (Array.isArray(value) ? value : []).flatMap((one) => readHandIn(one) ?? []);
}

export type Fate = Refusal | "added" | "duplicate" | "older" | "replaces" | "full";

export interface Receipt {
  file: string;
  fate: Fate;
}

const nameKey = ({ name }: HandIn): string => name.toLowerCase();

/** A student is a name and a browser: two can share either, but hardly both. */
function admit(roster: HandIn[], handIn: HandIn): Fate {
  // Code past the limit is never run, and must not take the whole class's room in storage.
  for (const [exercise, code] of Object.entries(handIn.code)) {
    handIn.code[exercise] = code.slice(0, CODE_CHARS_MAX + 1);
  }
  const place = roster.findIndex((one) => one.id === handIn.id && nameKey(one) === nameKey(handIn));
  const earlier = roster[place];
  if (!earlier) {
    if (roster.length >= STUDENTS_MAX) return "full";
    roster.push(handIn);
    return "added";
  }
  if (isSame(earlier, handIn)) return "duplicate";
  if (earlier.savedAt > handIn.savedAt) return "older";
  roster[place] = handIn;
  return "replaces";
}

export async function addFiles(files: File[]): Promise<Receipt[]> {
  const read = [];
  for (const file of files) read.push({ file: file.name, content: await fromFile(file) });
  // Only now, since another drop may have been read meanwhile.
  const roster = readRoster(keptFiles.peek());
  const receipts = read.map(({ file, content }) => ({
    file,
    fate: typeof content === "string" ? content : admit(roster, content),
  }));
  keptFiles.value = roster;
  return receipts;
}

export interface Student {
  handIn: HandIn;
  /** The name, numbered if another student has it too. */
  label: string;
  hasNamesake: boolean;
  /** Others whose file came from the same browser, or from a restored copy of the same file. */
  sharesWith: string[];
}

export function studentsOf(roster: HandIn[]): Student[] {
  const students = roster.map((handIn) => {
    const namesakes = roster.filter((other) => nameKey(other) === nameKey(handIn));
    const hasNamesake = namesakes.length > 1;
    const sharers = roster.filter(
      (other) => other !== handIn && other.id && other.id === handIn.id,
    );
    return {
      handIn,
      label: hasNamesake ? `${handIn.name} (${namesakes.indexOf(handIn) + 1})` : handIn.name,
      hasNamesake,
      sharesWith: sharers.map(({ name }) => name),
    };
  });
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  return students.sort((a, b) => compare(a.label, b.label));
}

/** The most common first, so that no student chooses what they are marked on. */
export function assignmentsOf(roster: HandIn[]): Assignment[] {
  const all = roster.flatMap(({ assignment }) => assignment ?? []);
  const groups = group(all, ({ tasks }) => tasks.join());
  return [...groups.values()]
    .sort((a, b) => b.length - a.length)
    .flatMap((alike) => alike[0] ?? []);
}
