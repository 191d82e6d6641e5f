// The commands and files that the Live tab offers, each run by its own shell or interpreter.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { which } from "../../scripts/tools.mjs";
import { COMMANDS, FILES } from "../../www/screens/live/clients.ts";
import { execute, INSTANT } from "./riprova.ts";
import { serve } from "./server.ts";

const isWindows = process.platform === "win32";
const folder = mkdtempSync(join(tmpdir(), "riprova-clients-"));
afterAll(() => rmSync(folder, { recursive: true }));

let files = 0;
function runFile(program, flags, name, source) {
  const path = join(folder, `${files++}-${name}`);
  writeFileSync(path, source);
  return execute(program, [...flags, path]);
}

const pwsh = (source) => runFile("pwsh", ["-NoProfile", "-File"], "pay.ps1", source);

/** Where there is no cmd, its variables and line ends are rewritten. Its quoting here is bash's. */
function cmd(source) {
  if (isWindows) return runFile("cmd", ["/c"], "pay.cmd", source.replaceAll("\n", "\r\n"));
  const rewritten = source.replace(/^set /, "").replace(/%(\w+)%/g, "$$$1");
  return execute("bash", ["-c", rewritten.replaceAll("^\n", "\\\n")]);
}

const file = ({ name, runners, source }) => [
  source,
  (text) => runFile(runners[isWindows ? "windows" : "posix"], [], name, text),
];

const clients = {
  bash: [COMMANDS["bash, zsh"], (source) => execute("bash", ["-c", source])],
  sh: [COMMANDS["bash, zsh"], (source) => execute("sh", ["-c", source])],
  PowerShell: [COMMANDS.PowerShell, pwsh],
  "PowerShell, passing arguments as version 5 does": [
    COMMANDS.PowerShell,
    (source) => pwsh(`$PSNativeCommandArgumentPassing = "Legacy"\n${source}`),
  ],
  cmd: [COMMANDS.cmd, cmd],
  Node: file(FILES.Node),
  Python: file(FILES.Python),
};

/** With this seed the first response is lost, and the next two arrive. */
const ONE_LOSS = ["--seed", "1", "--lose-request", "0", ...INSTANT];

const isInstalled = ([name]) => !name.startsWith("PowerShell") || which("pwsh");

describe.each(Object.entries(clients).filter(isInstalled))("%s", (_, [source, run]) => {
  async function payTwoOrders(keyed) {
    const server = await serve(...ONE_LOSS);
    const pay = async () => {
      const { stdout, stderr } = await run(source(`${server.payments}?learner=ada`, keyed));
      expect(stdout, stderr).toMatch(/amount.: ?100/);
    };
    await Promise.all([pay(), pay()]);
    const { verdict, operations } = await server.live();
    expect(operations.map(({ client }) => client)).toEqual(["ada@127.0.0.1", "ada@127.0.0.1"]);
    const remarks = operations.flatMap(({ remarks }) => remarks.map(({ type }) => type));
    expect(remarks).not.toContain("no-backoff");
    return verdict;
  }

  test("with a key, each run pays its own order once", async () => {
    expect(await payTwoOrders(true)).toMatchObject({ type: "charged-once", payments: 2 });
  });

  test("without one, only the run that lost its response pays twice", async () => {
    expect(await payTwoOrders(false)).toEqual({
      type: "charged-twice",
      payments: 1,
      extraCharges: 1,
      causes: ["no-key"],
      guessed: false,
      maybeMore: 0,
    });
  });
});
