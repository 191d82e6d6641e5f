// Takes the learner's code through an exercise, one event at a time.
import { Grader, type Op } from "#core";
import { describeError } from "./describe";
import { compile, Process, type Program } from "./process";
import { SUPPLIES, type Supplies } from "./supplies";
import type { Listener, Wire } from "./wire";

/** A step of the grader, or a message to it. A list of them is all that it takes to grade again. */
export type Entry = 0 | [op: Op, id: number, args: string[]];

export interface Host {
  /** Hears the transcript piece by piece, and thereby that the code has not hung. */
  report(entries: Entry[]): void;
  /** Engines differ in how they tell the line of a syntax error. */
  lineOf(error: unknown): number | undefined;
  onUnhandledRejection?(listener: (reason: unknown) => void): void;
}

const REPORT_EVERY_MS = 40;
/** Enough for the first check, where a slip in code that nobody awaits shows up. */
const PATIENT_STEPS = 12;
const NO_CALL = 2 ** 32 - 1;

export async function sit(exercise: string, code: string, host: Host): Promise<void> {
  const grader = new Grader(exercise);
  const { port1, port2 } = new MessageChannel();
  // A task of its own starts only when every microtask has run, and a timer would be far slower.
  const drain = (): Promise<unknown> =>
    new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(0);
    });

  let entries: Entry[] = [];
  let stopped = false;
  const listener: Listener = {
    random: () => grader.random(),
    hear(op, id, args) {
      // Code that loops on after its run was stopped must not fill the transcript.
      if (stopped) return false;
      entries.push([op, id, args]);
      const heard = grader.hear(op, id, args);
      stopped = !heard && op !== "verify";
      return heard;
    },
  };

  let program: Program | undefined;
  const processes: Process[] = [];
  host.onUnhandledRejection?.((reason) =>
    processes[0]?.wire.tell("throw", describeError(reason), NO_CALL),
  );
  let steps = 0;
  let reportedAt = performance.now();
  for (let command = grader.step(); command; command = grader.step()) {
    entries.push(0);
    stopped = false;
    try {
      program ??= compile(code);
    } catch (error) {
      const line = Math.min(host.lineOf(error) ?? Number.NaN, code.trimEnd().split("\n").length);
      listener.hear("unreadable", 0, [String(error), String(line)]);
      continue;
    }
    if (command.instruction.type === "load") {
      const supply = SUPPLIES[exercise] as (wire: Wire) => Supplies;
      processes[command.process] = new Process(listener, supply, program, code);
    }
    processes[command.process]?.obey(command);
    await drain();
    // Browsers tell of an unhandled rejection in a task of its own, some time later.
    if (steps++ < PATIENT_STEPS) await new Promise((resolve) => setTimeout(resolve));
    if (performance.now() - reportedAt > REPORT_EVERY_MS) {
      host.report(entries);
      entries = [];
      reportedAt = performance.now();
    }
  }
  stopped = true;
  host.report([...entries, 0]);
  port1.close();
  grader.free();
}
