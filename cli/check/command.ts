// `riprova check`: from its arguments to its exit code. The rules and verdicts are in src/check.
import { writeFileSync } from "node:fs";
import { constants } from "node:os";
import { UsageError } from "../arguments.ts";
import { type CheckOutcome, isRefusal, nowUs, ProgramChecker } from "../core.ts";
import { Hindered, Host } from "./host.ts";
import { type Options, readOptions, STANDARD_OUTPUT } from "./options.ts";
import { endAllPrograms } from "./program.ts";
import { toHtml } from "./Report.tsx";
import { type Results, toJson, toJunit } from "./results.ts";
import { Terminal } from "./terminal.ts";
import { help, plain } from "./words.ts";

const [PASSED, FAILED, COULD_NOT_RUN] = [0, 1, 2];
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;

/** It ends the process, since a program's calls may still be held open. */
export async function check(args: string[]): Promise<never> {
  // A reader that has gone, such as `head`, must not look like a failed check.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  const code = await main(args).catch((error) => {
    const isExpected = error instanceof UsageError || isRefusal(error);
    console.error("riprova:", isExpected ? error.message : error);
    return COULD_NOT_RUN;
  });
  await endAllPrograms();
  for (const stream of [process.stdout, process.stderr]) {
    await new Promise((resolve) => stream.write("", resolve));
  }
  process.exit(code);
}

async function main(args: string[]): Promise<number> {
  const options = readOptions(args);
  if ("help" in options) {
    console.log(help(options.help));
    return PASSED;
  }
  const interrupted = new Promise<number>((resolve) => {
    for (const signal of SIGNALS)
      process.on(signal, () => resolve(128 + constants.signals[signal]));
  });
  const results = await Promise.race([interrupted, run(options, interrupted)]);
  if (typeof results === "number") return results;

  if (options.json) write(STANDARD_OUTPUT, toJson(results));
  if (options.junit) write(options.junit, toJunit(results));
  if (options.report) write(options.report, toHtml(results));
  if (results.error) return COULD_NOT_RUN;
  return results.outcomes.some(({ result }) => result === "fail") ? FAILED : PASSED;
}

async function run(options: Options, interrupted: Promise<unknown>): Promise<Results> {
  const { target, running, command, json, junit, report } = options;
  const checker = new ProgramChecker(options.query, nowUs());
  const checks = checker.checks();
  const subject = running ? running.url.origin + options.path : command.join(" ");
  const isOutputTaken = json || junit === STANDARD_OUTPUT || report === STANDARD_OUTPUT;
  const terminal = new Terminal(
    isOutputTaken ? process.stderr : process.stdout,
    target,
    checks,
    subject,
  );
  const host = new Host(options, checker);
  // Programs that we end ourselves must not be judged for it.
  interrupted.then(() => host.halt());

  const hindrance = await host.run(terminal).catch((error) => {
    if (error instanceof Hindered) return error;
    throw error;
  });
  const place = ({ name }: CheckOutcome): number => checks.indexOf(name);
  const outcomes = checker.outcomes().sort((one, other) => place(one) - place(other));
  // When even the first check fails, or the program breaks, it has usually said why.
  const telling = outcomes.find(hasBroken) ?? outcomes[0];
  const talker = hindrance ? hindrance.program : host.programs[telling?.process ?? -1];
  const error = hindrance ? plain(hindrance.message) : undefined;
  const results = { target, subject, outcomes, error, output: talker?.output ?? "" };
  terminal.conclude(results);
  return results;
}

function hasBroken({ offence }: CheckOutcome): boolean {
  if (offence?.type === "flaw") return "status" in offence.flaw && offence.flaw.status === 500;
  return offence?.type === "exited";
}

function write(file: string, content: string): void {
  if (file === STANDARD_OUTPUT) process.stdout.write(content);
  else writeFileSync(file, content);
}
