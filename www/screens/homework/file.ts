// The file that a student hands in. `docs/homework.md` has the format.
import { type Assignment, readAssignment, readLabel } from "./assignment";
import { readWork, type Work } from "./work";

const FORMAT = "riprova-homework";
const VERSION = 1;
/** Real work takes about 20 kB. */
export const FILE_BYTES_MAX = 1_000_000;

export interface HandIn extends Work {
  name: string;
  /** Drawn once in each browser, and restored with the work. It tells namesakes apart. */
  id: string;
  savedAt: string;
  assignment: Assignment | null;
}

export type Refusal = "oversized" | "damaged" | "foreign" | "newer" | "unreadable";

export function toFile(handIn: HandIn): File {
  const json = JSON.stringify({ format: FORMAT, version: VERSION, ...handIn }, null, 1);
  const name = handIn.name.replace(/[^\p{L}\p{N}]+/gu, "-");
  return new File([json], `riprova-${name}.json`, { type: "application/json" });
}

/** Keeps only what the format has, so that no score written into a file is ever read. */
export function readHandIn(value: unknown): HandIn | undefined {
  const { name, id, savedAt, assignment, rounds, code } = Object(value);
  const time = new Date(readLabel(savedAt)).toJSON();
  const isWhole = [rounds, code].every((group) => group && typeof group === "object");
  if (!readLabel(name) || !time || !isWhole) return undefined;
  return {
    name: readLabel(name),
    id: readLabel(id),
    savedAt: time,
    assignment: readAssignment(assignment),
    ...readWork(value),
  };
}

export async function fromFile(file: Blob): Promise<HandIn | Refusal> {
  if (file.size > FILE_BYTES_MAX) return "oversized";
  const buffer = await file.arrayBuffer().catch(() => undefined);
  if (!buffer) return "unreadable";
  // An editor on Windows may have saved it again as UTF-16. The decoder drops either BOM.
  const json = new TextDecoder(new Uint8Array(buffer)[0] === 0xff ? "utf-16" : "utf-8").decode(
    buffer,
  );
  try {
    const value = Object(JSON.parse(json));
    if (value.format !== FORMAT) return "foreign";
    if (value.version > VERSION) return "newer";
    return (value.version === VERSION && readHandIn(value)) || "damaged";
  } catch {
    return !json || json.slice(0, 100).includes(FORMAT) ? "damaged" : "foreign";
  }
}
