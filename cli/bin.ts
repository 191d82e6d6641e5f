#!/usr/bin/env node
import { type Arguments, readArguments, take, UsageError } from "./arguments.ts";
import { catalogue, explore, isRefusal, measure, readOwnFile } from "./core.ts";
import { generalHelp, labHelp, labNames, serveHelp } from "./help.ts";
import { withProgress } from "./progress.ts";
import { ListenError, serve } from "./serve/listen.ts";

function refuseExtra(word: string | undefined): void {
  if (word === undefined) return;
  throw new UsageError(`unexpected ${JSON.stringify(word)}: options are written --name value`);
}

function labCommand(command: "run" | "explore", { words, switches, values }: Arguments): string {
  const lab = words[1]?.trim().toLowerCase();
  if (command === "explore" && catalogue().some(({ name, search }) => name === lab && !search)) {
    throw new UsageError(`the ${lab} lab has no faults to place: explore one of ${labNames(true)}`);
  }
  if (switches.has("help")) return labHelp(command, lab);
  refuseExtra(words[2]);
  const [work, option] = command === "run" ? [measure, "runs"] : [explore, "faults"];
  const count = take(values, option);
  const result = withProgress((tell) => work(lab ?? "", values.toString(), count, tell));
  return JSON.stringify(result, null, 2);
}

/** Returns what to print. */
async function main(args: Arguments): Promise<string> {
  const { words, switches, values } = args;
  const command = words[0]?.toLowerCase();
  if (switches.has("version")) return JSON.parse(readOwnFile("#manifest").toString()).version;
  if (command === "help" || (command === undefined && switches.has("help"))) return generalHelp();
  if (command === "run" || command === "explore") return labCommand(command, args);
  if (command !== undefined && command !== "serve" && command !== "room") {
    throw new UsageError(
      `unknown command ${JSON.stringify(command)}: use serve, room, run, explore or check`,
    );
  }
  const hasRoom = command === "room";
  if (switches.has("help")) return serveHelp(hasRoom);
  refuseExtra(words[1]);
  return serve(values, process.stdout.isTTY && !switches.has("no-open"), hasRoom);
}

try {
  const args = process.argv.slice(2);
  if (args[0]?.toLowerCase() === "check") await (await import("#check")).check(args.slice(1));
  else console.log(await main(readArguments(args)));
} catch (error) {
  if (!(error instanceof UsageError || error instanceof ListenError || isRefusal(error)))
    throw error;
  console.error(`riprova: ${error.message}`);
  process.exitCode = error instanceof ListenError ? 1 : 2;
}
