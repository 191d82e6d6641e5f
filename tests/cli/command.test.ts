import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { catalogue } from "../../cli/core.ts";
import { execute, riprova } from "./riprova.ts";

const json = async (...args: string[]) => JSON.parse((await riprova(...args)).stdout);

test("run prints the means over consecutive seeds", async () => {
  const run = (...args: string[]) => json("run", "payments", "--key", "none", ...args);
  const [first, second, both] = await Promise.all([
    run("--seed", "4"),
    run("--seed=5"),
    run("--seed", "4", "--runs", "2"),
  ]);
  expect(both.summary.charges).toBe((first.summary.charges + second.summary.charges) / 2);
  expect(both.summary.doubleCharged).toBeGreaterThan(0);
});

test("values as people type them give the same run", async () => {
  const clean = await json("run", "payments", "--lose-response", "0.3", "--key", "none");
  for (const typed of ["0,3", " 30% "]) {
    expect(await json("run", "Payments", "--Lose-Response", typed, "--key=NONE")).toEqual(clean);
  }
});

test("a secret is never printed back", async () => {
  for (const secret of ["hunter2", "hunter2".repeat(1000)]) {
    const { stdout, stderr } = await riprova("run", "signature", "--secret", secret);
    expect(stdout + stderr).toMatch(/"valid": 0|secret must be/);
    expect(stdout + stderr).not.toContain("hunter2");
  }
});

test("explore finds the double charge and exits 0", async () => {
  const { code, stdout } = await riprova("explore", "payments", "--faults", "1", "--key", "none");
  expect(code).toBe(0);
  expect(JSON.parse(stdout).runs).toBeGreaterThan(1);
  expect(JSON.parse(stdout).violations).toContainEqual({
    property: "charged-at-most-once",
    faults: [expect.any(String)],
    link: expect.stringMatching(/^#\/payments\?/),
  });
});

test.each([
  ["run payments --attempts 0", /attempts .* 1 to 100/],
  ["run payments --attempts -1", /attempts .* 1 to 100/],
  ["run payments --attempts", /--attempts needs a value/],
  ["run payments --attempts --seed 3", /--attempts needs a value/],
  ["run payments --atempts 3", /"atempts".*attempts/],
  ["run payments --runs 0", /runs .* 1 to/],
  ["run payments --runs 1 --runs 2", /runs is given twice/],
  ["run payments attempts=3", /--name value/],
  ["run payments -a 3", /unknown option -a/],
  ["run payments --preset race", /side a or side b/],
  ["run nothing", /"nothing".*payments/],
  ["run", /lab.*payments/],
  ["explore payments --faults 99", /faults .* 0 to/],
  ["explore herd", /herd lab has no faults.*payments/],
  ["serve --port 70000", /port .* 0 to 65535/],
  ["serve --lose-request 2", /lose-request .* 0 to 1/],
  ["serve --host=", /host must be/],
  ["serve --charge-min-ms 500", /charge-min-ms .* charge-max-ms/],
  ["launch", /"launch".*serve/],
])("%s exits 2 with one line", async (command, message) => {
  const { code, stdout, stderr } = await riprova(...command.split(" "));
  expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
  expect(stderr).toMatch(message);
  expect(stderr.trimEnd()).not.toContain("\n");
});

test("--help names every lab and every parameter, and --version the release", async () => {
  const general = await riprova("--help");
  for (const lab of catalogue()) {
    expect(general.stdout).toContain(lab.name);
    const { stdout } = await riprova("run", lab.name, "--help");
    for (const param of lab.params) expect(stdout).toContain(`--${param.name} `);
  }
  expect((await riprova("serve", "-h")).stdout).toContain("--lose-response 0.2");
  expect((await riprova("--HELP", "serve")).stdout).toContain("--lose-response 0.2");
  const { version } = JSON.parse(readFileSync("package.json", "utf8"));
  expect((await riprova("--version")).stdout).toBe(`${version}\n`);
  expect(readFileSync("Cargo.toml", "utf8")).toContain(`\nversion = "${version}"`);
});

test("the tables in docs/cli.md are current (`npm run docs` rewrites them)", async () => {
  expect(await execute(process.execPath, ["scripts/docs.mjs", "--check"])).toMatchObject({
    code: 0,
  });
});
