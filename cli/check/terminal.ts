// Progress and verdicts, as lines for a person.
import { styleText } from "node:util";
import { text } from "#messages/check";
import type { CheckOutcome, CheckTarget } from "../core.ts";
import type { Results } from "./results.ts";
import { aim, plain, reason, tally } from "./words.ts";

const MARKS = { pass: ["✓", "green"], fail: ["✗", "red"], skipped: ["–", "yellow"] } as const;
/** After this long with no news, it says what it is waiting for. */
const SILENCE_MS = 10_000;

export class Terminal {
  readonly #stream: NodeJS.WriteStream;
  readonly #target: CheckTarget;
  readonly #checks: string[];
  readonly #told = new Map<string, CheckOutcome["result"]>();
  readonly #reminder = setInterval(() => this.#remind(), SILENCE_MS);
  #tries = 0;

  constructor(stream: NodeJS.WriteStream, target: CheckTarget, checks: string[], subject: string) {
    this.#stream = stream;
    this.#target = target;
    this.#checks = checks;
    this.#print(`${text().checking({ subject })}\n`);
  }

  /** A check is told again if a late effect has changed its result. */
  tell(outcomes: CheckOutcome[]): void {
    const width = Math.max(...this.#checks.map((name) => name.length));
    for (const outcome of outcomes) {
      const { name, result } = outcome;
      if (this.#told.get(name) === result) continue;
      this.#told.set(name, result);
      const [mark, colour] = MARKS[result];
      const hasColours = this.#stream.isTTY && this.#stream.hasColors();
      const why = plain(reason(this.#target, outcome));
      const words = result === "pass" ? [aim(name), why].filter(Boolean).join(". ") : why;
      const label = result === "pass" ? "" : `${text().results[result]}: `;
      const head = `${mark} ${name.padEnd(width)}  ${label}`;
      this.#print(
        `  ${hasColours ? styleText(colour, head, { validateStream: false }) : head}${words}`,
      );
    }
    this.#reminder.refresh();
  }

  count(tries: number): void {
    this.#tries = tries;
  }

  conclude({ outcomes, error, output }: Results): void {
    clearInterval(this.#reminder);
    if (outcomes.length === this.#checks.length)
      this.#print(`\n${text().summary(tally(outcomes))}`);
    if (output) console.error(`\n${text().report.output}:\n${output.replace(/^/gm, "  | ")}\n`);
    if (error) console.error(`riprova: ${error}`);
  }

  #remind(): void {
    const open = this.#checks.filter((name) => !this.#told.has(name));
    const names = (this.#target === "client" && this.#told.size > 0 ? open : open.slice(0, 1)).join(
      ", ",
    );
    console.error(`  … ${text().waiting({ names, tries: this.#tries })}`);
  }

  #print(line: string): void {
    this.#stream.write(`${line}\n`);
  }
}
