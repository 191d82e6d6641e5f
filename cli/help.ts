import { type CliOption, catalogue, cliOptions } from "./core.ts";
import { DEFAULT_HOST, DEFAULT_PORT, ROOM_HOST } from "./serve/listen.ts";

export function labNames(searchable: boolean): string {
  const labs = catalogue().filter((lab) => !searchable || lab.search);
  return labs.map((lab) => lab.name).join(", ");
}

/** Each option with its default and what it accepts, and under that what it means. */
function table(options: (Omit<CliOption, "accepts"> & { accepts?: string })[]): string {
  const rows = options.map(({ name, default: value, accepts, meaning }) => {
    const usage = `--${name} ${value}`.trimEnd();
    return `  ${accepts ? `${usage}  (${accepts})` : usage}\n      ${meaning}`;
  });
  return rows.join("\n");
}

export function generalHelp(): string {
  return `Riprova: a playground for idempotency, retries, dead letter queues and webhooks.

Usage:
  riprova [serve] [options]            serve the playground and the practice API
  riprova room [options]               the same on your network, with a room that phones join
  riprova run LAB [--name value …]     simulate one side of a lab and print JSON
  riprova explore LAB [--faults K] …   try every placement of up to K faults and print JSON
  riprova check KIND -- COMMAND…       check your own client, server or webhook receiver
  riprova --version

Labs: ${labNames(false)}

For the options, see \`riprova serve --help\`, \`riprova run LAB --help\` and \`riprova check --help\`.`;
}

export function serveHelp(hasRoom: boolean): string {
  const faults = cliOptions().filter(({ name }) => name !== "seed");
  const room =
    "\nAlso serves a room that a class's phones join, and opens the link that steers it.";
  return `Usage: riprova ${hasRoom ? "room" : "serve"} [options]

Serves the playground and a payment API that fails on purpose: POST /api/payments.${hasRoom ? room : ""}

Options, with their defaults:
${table([
  { name: "port", default: String(DEFAULT_PORT), meaning: "0 picks a free port." },
  {
    name: "host",
    default: hasRoom ? ROOM_HOST : DEFAULT_HOST,
    meaning: "0.0.0.0 opens the server to a class.",
  },
  { name: "no-open", default: "", meaning: "Do not open a browser." },
  { name: "seed", default: "(random)", meaning: "The same seed gives the same faults." },
  ...faults,
])}`;
}

export function labHelp(command: "run" | "explore", name: string | undefined): string {
  const searching = command === "explore";
  const purpose = searching
    ? "Tries every placement of a few faults on a small instance of the lab, and prints JSON."
    : "Simulates one side of the lab, starting from its defaults, and prints JSON.";
  const own = searching
    ? { name: "faults", default: "2", meaning: "The most faults in one run." }
    : {
        name: "runs",
        default: "1",
        meaning: "How many seeds, from --seed on, to take the mean of.",
      };
  const seed = { name: "seed", default: "1", meaning: "The same seed gives the same result." };
  const head = `Usage: riprova ${command} ${name ?? "LAB"} [--name value …]\n\n${purpose}`;
  if (name === undefined) {
    const more = `For a lab's parameters, see \`riprova ${command} LAB --help\`.`;
    return `${head}\n\n${table([own, seed])}\n\nLabs: ${labNames(searching)}\n${more}`;
  }

  const params = cliOptions(name).filter((option) => option.name !== own.name);
  const presets = catalogue().find((lab) => lab.name === name)?.presets ?? [];
  const choices = presets.map((preset) => preset.name).join(", ");
  const start = [
    { name: "preset", default: "", meaning: `Start from one of ${choices}.` },
    { name: "side", default: "", meaning: "Which side of the preset: a or b." },
  ];
  const options = [own, seed, ...(presets.length > 0 ? start : []), ...params];
  return `${head}\n\nOptions, with their defaults:\n${table(options)}`;
}
