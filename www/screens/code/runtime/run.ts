// Takes the learner's code through an exercise, one event at a time.
import { type CodeMessage, type Grade, Grader } from "#core";
import { compile, type Program } from "./compile";
import { Microtasks } from "./microtasks";
import { Monitor } from "./monitor";
import { Process, wantedNames } from "./process";
import { SUPPLIES, type Supplies } from "./supplies";
import { Unusable } from "./syntax";
import type { Submission, TranscriptEntry } from "./transcript";
import { type Listener, Wire } from "./wire";

const REPORT_EVERY_MS = 40;
const TEXT_CHARS_MAX = 20_000;

/** Rust takes only whole characters, and cutting a text can leave half of one. */
function bounded(_: string, value: unknown): unknown {
  return typeof value === "string"
    ? value.slice(0, TEXT_CHARS_MAX).replace(/\p{Cs}/gu, "?")
    : value;
}

/** A replacer is slow, and few messages need one. JSON escapes half a character as `\ud…`. */
function toJson(message: CodeMessage): string {
  const json = JSON.stringify(message);
  const isBounded = json.length <= TEXT_CHARS_MAX && !json.includes("\\ud");
  return isBounded ? json : JSON.stringify(message, bounded);
}

/**
 * `report` hears the transcript piece by piece, and thereby that the code has not hung. The grade
 * that this gives can be believed only if the code can: otherwise, replay the transcript.
 */
export async function runExercise(
  { exercise, code, scope = {} }: Submission,
  report: (entries: TranscriptEntry[]) => void,
): Promise<Grade> {
  const grader = new Grader(exercise, JSON.stringify(scope));
  const supplies = SUPPLIES[exercise] as Supplies;
  const microtasks = new Microtasks();

  let entries: TranscriptEntry[] = [];
  const listener: Listener = {
    random: () => (monitor.isStopped ? 0 : grader.random()),
    hear(message: CodeMessage): boolean {
      if (monitor.isStopped) return false;
      const json = toJson(message);
      const answer = grader.hear(json);
      entries.push(json);
      if (grader.isRunOver()) monitor.stop();
      return answer;
    },
  };
  const monitor = new Monitor(code, listener.hear);

  let program: Program | undefined;
  const processes: Process[] = [];
  let reportedAt = performance.now();
  for (let command = grader.step(); command; command = grader.step()) {
    entries.push(0);
    monitor.resume();
    try {
      program ??= compile(code, wantedNames(supplies));
    } catch (error) {
      if (!(error instanceof Unusable)) throw error;
      listener.hear({ type: "cannot-run", obstacle: error.obstacle });
      continue;
    }
    if (command.instruction.type === "load") {
      processes[command.process] = new Process(new Wire(listener, monitor), supplies, program);
    }
    processes[command.process]?.obey(command);
    await microtasks.drained();
    if (performance.now() - reportedAt > REPORT_EVERY_MS) {
      report(entries);
      entries = [];
      reportedAt = performance.now();
    }
  }
  monitor.stop();
  report([...entries, 0]);
  microtasks.close();
  const grade = grader.grade() as Grade;
  grader.free();
  return grade;
}
