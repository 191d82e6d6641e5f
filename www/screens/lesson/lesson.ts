// A lesson, and its one format: the same JSON is a file, a link and the stored draft.
import { stored } from "../../platform/storage";

export interface Step {
  /** A link of ours, from its `#`. */
  link: string;
  minutes: number;
  /** For the instructor. Plain text, like the title. */
  note: string;
}

export interface Lesson {
  title: string;
  steps: Step[];
}

const FORMAT = "riprova-lesson";
const VERSION = 1;

export const LIMITS = {
  steps: 100,
  minutes: 240,
  titleChars: 120,
  noteChars: 1_000,
  stepLinkChars: 4_000,
  /** Holds any lesson within the limits above. */
  bytes: 2_000_000,
  /** Mail and chat cut links well before this. A longer lesson travels as a file. */
  packedChars: 30_000,
};

export type Refusal =
  { type: "damaged" | "foreign" | "newer" | "oversized" } | { type: "step"; number: number };

export const NO_LESSON: Lesson = { title: "", steps: [] };

const isText = (value: unknown, charsMax: number): value is string =>
  typeof value === "string" && value.length <= charsMax;

/** Checks the shape only. Whether each link opens is for `steps.ts` to say. */
export function readLesson(value: unknown): Lesson | Refusal {
  const { title = "", steps } = Object(value);
  if (!Array.isArray(steps) || typeof title !== "string") return { type: "damaged" };
  if (steps.length > LIMITS.steps || title.length > LIMITS.titleChars) return { type: "oversized" };
  const read = steps.map((step): Step => {
    const { link, minutes = 0, note = "" } = Object(step);
    return { link, minutes, note };
  });
  const bad = read.findIndex(
    ({ link, minutes, note }) =>
      !isText(link, LIMITS.stepLinkChars) ||
      !isText(note, LIMITS.noteChars) ||
      !(Number.isInteger(minutes) && minutes >= 0 && minutes <= LIMITS.minutes),
  );
  return bad < 0 ? { title, steps: read } : { type: "step", number: bad + 1 };
}

export function lessonFile(lesson: Lesson): File {
  const json = JSON.stringify({ format: FORMAT, version: VERSION, ...lesson }, null, 2);
  const name = lesson.title.match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "riprova";
  return new File([json], `${name}.lesson.json`, { type: "application/json" });
}

export async function readFile(file: Blob): Promise<Lesson | Refusal> {
  if (file.size > LIMITS.bytes) return { type: "oversized" };
  const json = await file.text();
  try {
    const { format, version, ...lesson } = Object(JSON.parse(json));
    if (format !== FORMAT) return { type: "foreign" };
    if (version === VERSION) return readLesson(lesson);
    return { type: version > VERSION ? "newer" : "damaged" };
  } catch {
    return { type: json.includes(FORMAT) ? "damaged" : "foreign" };
  }
}

/** The file as text for a link, if it fits one. Deflate's checksum shows up a link cut short. */
export async function pack(lesson: Lesson): Promise<string | undefined> {
  const deflated = lessonFile(lesson).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const packed = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return packed.length <= LIMITS.packedChars ? packed : undefined;
}

export async function unpack(packed: string): Promise<Lesson | Refusal> {
  if (packed.length > LIMITS.packedChars) return { type: "oversized" };
  try {
    // A link may end in the punctuation of a sentence.
    const base64 = packed
      .replace(/[^\w-]/g, "")
      .replaceAll("-", "+")
      .replaceAll("_", "/");
    const bytes = Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
    const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return await readFile(await new Response(inflated).blob());
  } catch {
    return { type: "damaged" };
  }
}

/** The minute at which a step starts. With no step, the length of the whole. */
export function minuteOf({ steps }: Lesson, index = steps.length): number {
  return steps.slice(0, index).reduce((sum, { minutes }) => sum + minutes, 0);
}

/** The lesson being edited. */
export const draft = stored(
  "lesson",
  VERSION,
  (saved) => {
    const lesson = readLesson(saved);
    return "type" in lesson ? NO_LESSON : lesson;
  },
  lessonFile,
);
