// Installs the package outside the checkout, the way its users do.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { x } from "tinyexec";
import { expect, onTestFinished, test } from "vitest";
import manifest from "../../package.json";
import { startServer } from "./riprova.ts";

const CONSUMER = `
import { fetch, run, Store } from "riprova";

const charges: number | undefined = run("payments", { payments: 1, "lose-request": 0 }).summary.charges;
const claim = new Store<string>().claim({ client: "ada", key: "k", payload: "" });
const response: Response = await fetch("data:,ok", { retry: { backoff: "full" } });
// @ts-expect-error The strategies are a closed set.
export const typo: Parameters<typeof fetch>[1] = { retry: { backoff: "ful" } };
console.log(charges, claim.type, await response.text());
`;

function emptyProject() {
  const cwd = mkdtempSync(join(tmpdir(), "riprova-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, "package.json"), '{"type": "module"}');
  // Under `npm test`, these would point the inner npm back at the checkout.
  const env = { ...process.env, npm_config_local_prefix: undefined, INIT_CWD: undefined };
  const run = async (program: string, ...args: string[]) => {
    // On Windows npm and tsc are `.cmd` files, which `execFile` cannot start.
    const { exitCode, stdout, stderr } = await x(program, args, { nodeOptions: { cwd, env } });
    expect(exitCode, stdout + stderr).toBe(0);
    return stdout;
  };
  return { cwd, run };
}

async function expectWorking({ cwd, run }: ReturnType<typeof emptyProject>) {
  expect(await run("npx", "--no", "--", "riprova", "--version")).toMatch(/^\d+\.\d+\.\d+\n$/);
  const server = await startServer([], join(cwd, "node_modules/riprova", manifest.bin.riprova));
  onTestFinished(server.stop);
  expect(await (await fetch(server.url)).text()).toContain("Riprova");
  expect((await server.ledger()).charges).toEqual([]);

  writeFileSync(join(cwd, "use.ts"), CONSUMER);
  await run(resolve("node_modules/.bin/tsc"), "--strict", "--module", "nodenext", "use.ts");
  expect(await run(process.execPath, "use.js")).toBe("1 granted ok\n");
}

test("the tarball installs with nothing to build or download", async () => {
  const project = emptyProject();
  const packed = await project.run("npm", "pack", "--ignore-scripts", "--json", resolve("."));
  await project.run("npm", "install", "--offline", `./${JSON.parse(packed)[0].filename}`);
  await expectWorking(project);
  const wasm = readFileSync(join(project.cwd, "node_modules/riprova/pkg/riprova_bg.wasm"));
  expect(wasm.includes(join(homedir(), ".cargo")) || wasm.includes(resolve("."))).toBe(false);
});

// It builds the last commit from nothing, which takes minutes.
test.runIf(process.env.RIPROVA_TEST_GIT)("a git URL installs", { timeout: 3_600_000 }, async () => {
  const project = emptyProject();
  await project.run("npm", "install", `git+${pathToFileURL(".")}`);
  await expectWorking(project);
});
