// Programs that cannot be checked, services that run already, the outputs, and what is left behind.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Window } from "happy-dom";
import { describe, expect, test, vi } from "vitest";
import { BIN, execute } from "../riprova.ts";
import { check, newFolder, program, programFile, run } from "./check.ts";

const node = (code: string) => ["--", process.execPath, "-e", code];
const isPosix = process.platform !== "win32";
const IDLE = "console.log('warming up'); setInterval(() => {}, 1000)";

describe.concurrent("exit code 2 comes with the cause and the program's output", () => {
  test.each([
    [["client", "--", "no-such-program-here"], "no such command", undefined],
    [["client", ...node("throw new Error('boom')")], "exited with code 1", "boom"],
    [["server", ...node("throw new Error('boom')")], "before it listened", "boom"],
    [["server", "--start-timeout=5", ...node(IDLE)], "nothing listened on PORT", "warming up"],
    [["client", "--start-timeout=1", ...node(IDLE)], "sent nothing to RIPROVA_URL", undefined],
    [
      ["client", "--start-timeout=10", ...program("client", "never-exits")],
      "had not exited",
      undefined,
    ],
    [["server", "--path=/wrong", ...program("server")], "--path", "listening"],
    [["server", ...program("server", "redirects")], "answered with 307", "listening"],
    [["server", ...program("server", "form-body")], "malformed-json", "listening"],
    [["webhook", "--wait=1", ...program("receiver", "anonymous")], "names no event", "listening"],
  ])("%j", async (args, cause, printed) => {
    const result = await check(args);
    expect(result, result.stderr).toMatchObject({ code: 2, failed: [] });
    expect(result.error).toContain(cause);
    if (printed) expect(result.stderr).toMatch(new RegExp(`\\| .*${printed}`));
  });

  test("megabytes of output are cut to their end, with no control characters", async () => {
    const flood =
      "process.stdout.write('line\\n'.repeat(2e6) + '\\x1b[2J\\x07end'); process.exitCode = 4";
    const { code, output } = await check(["server", ...node(flood)]);
    expect([code, output]).toEqual([2, `${"line\n".repeat(29)}end`]);
  });
});

describe.concurrent("bad input is refused in one line, before anything runs", () => {
  test.each([
    [[], "client, server or webhook"],
    [["client"], "the program's command"],
    [["client", "--scheme=stripe", "--", "x"], "--scheme is no option"],
    [["server", "--only=overlaps", "--", "x"], 'unknown check "overlaps"'],
    [["server", "--wait=soon", "--", "x"], "wait must be"],
    [["server", "--tries=10", "--", "x"], "tries must be"],
    [["server", "--header=oops", "--", "x"], "no valid header"],
    [["server", "--report=/no/such/folder/a.html", "--", "x"], "cannot write"],
    [["server", "--json", "--junit", "--", "x"], "standard output"],
    [["server", "--url=http://127.0.0.1:1"], "go together"],
    [["server", "--url=http://127.0.0.1:1", "--count=x", "--tries=5000"], "--tries needs"],
    [["webhook", "--body={}", "--", "x"], "{{id}}"],
    // With no --count, these would be refused even if the guard let them through.
    [["server", "--url=http://shop.invalid"], "only a loopback address"],
    [["server", "--url=http://127.0.0.1.shop.invalid"], "only a loopback address"],
    [["server", "--url=http://localhost@shop.invalid"], "only a loopback address"],
    [["server", "--url=http://192.0.2.1"], "only a loopback address"],
  ])("%j", async (args, cause) => {
    const { code, stdout, stderr } = await run(args);
    expect([code, stdout]).toEqual([2, ""]);
    expect(stderr).toMatch(/^riprova: .*\n$/);
    expect(stderr).toContain(cause);
  });
});

describe.concurrent("--url", () => {
  const secret = { RIPROVA_WEBHOOK_SECRET: "whsec_c2VjcmV0IGZvciBhIHRlc3Q=" };
  const CONTROLLED = {
    server: ["instances", "failing-bank", "crash", "overlap", "brief-race"],
    webhook: ["overlapping-events", "failing-apply", "simultaneous", "brief-race"],
  };

  async function checkRunning(target: string, name: string, changes: string, count?: string) {
    const STORE = newFolder();
    writeFileSync(join(STORE, "charges"), "an earlier one\n");
    const [, file, ...args] = program(name, changes);
    const service = spawn(file, args, { env: { ...process.env, ...secret, STORE, PORT: "0" } });
    const [line] = await once(createInterface(service.stdout), "line");
    const url = `localhost:${line.split(" ").at(-1)}`;
    const flags = ["--url", url, "--count", count ?? `wc -l "${STORE}/charges"`, "--wait=3"];
    return check([target, ...flags], secret).finally(() => service.kill());
  }

  test.runIf(isPosix).each([
    ["server", "server", "own-bank", [], CONTROLLED.server],
    [
      "server",
      "server",
      "own-bank forgets",
      ["replay", "changed-payload", "overlap"],
      ["instances", "failing-bank", "crash", "brief-race"],
    ],
    ["webhook", "receiver", "own-effect answers-first", [], CONTROLLED.webhook],
    ["webhook", "receiver", "own-effect any-order", ["reordering"], CONTROLLED.webhook],
    [
      "webhook",
      "receiver",
      "own-effect answers-first one-worker slow-effect any-order",
      ["reordering"],
      CONTROLLED.webhook,
    ],
  ])("%s: %s %s", async (target, name, changes, failed, skipped) => {
    const result = await checkRunning(target, name, changes);
    expect(result, result.stderr).toMatchObject({
      code: failed.length > 0 ? 1 : 0,
      failed,
      skipped,
    });
  });

  test.runIf(isPosix)("a second charge is told as one, and not as another receipt", async () => {
    const { reasons } = await checkRunning("server", "server", "own-bank get-then-set");
    expect(reasons).toMatch(/charged twice.*`--count` gave/);
  });

  test.each([
    ["echo 5", "went from 5 to 5"],
    ["echo none", "no whole number"],
  ])("a count of `%s` is no verdict", async (count, cause) => {
    const { code, error } = await checkRunning("server", "server", "own-bank", count);
    expect([code, error]).toEqual([2, expect.stringContaining(cause)]);
  });
});

describe.concurrent("outputs", () => {
  test("the report draws each failure, and keeps what a program sent as text", async () => {
    const [report, junit] = ["report.html", "junit.xml"].map((name) => join(newFolder(), name));
    const pay = `console.log("</pre><script>1</script>&]]>\\x00");
      fetch(process.env.RIPROVA_URL, { method: "POST", headers: { "Idempotency-Key": "<b>&" } })
        .then(() => process.exit(1))`;
    const { code } = await run(["client", "--report", report, "--junit", junit, ...node(pay)]);
    expect(code).toBe(1);

    const parser = new new Window().DOMParser();
    const page = parser.parseFromString(readFileSync(report, "utf8"), "text/html");
    expect(page.querySelector("script, b")).toBeNull();
    const diagram = page.querySelector("[data-check=pays][data-result=fail] .sequence svg");
    expect(diagram.textContent).toContain("<b>&");
    expect(diagram.querySelector(".culprit").textContent).toBe("exits with 1");

    const suite = parser.parseFromString(readFileSync(junit, "utf8"), "text/xml");
    expect(suite.querySelector("testsuite").getAttribute("failures")).toBe("1");
    expect(suite.querySelector("testcase[name=pays] failure").getAttribute("message")).toContain(
      "201",
    );
    expect(suite.querySelector("system-out").textContent).toBe("</pre><script>1</script>&]]>");
    // This parser would forgive it, but those of CI servers do not.
    expect(readFileSync(junit, "utf8")).not.toContain("]]>");
  });

  test("the report opens on its failures, and suits a phone and a dark screen", async () => {
    const report = join(newFolder(), "report.html");
    await run(["server", "--only=replay", "--report", report, ...program("server", "forgets")]);
    const html = readFileSync(report, "utf8");
    expect(html.match(/(?<=data-check=")\w+/g)).toEqual(["replay", "charges"]);
    expect(html).toMatch(/class="sequence narrow">.*?<svg[^>]* width="3[01]\d"/);
    expect(html).toMatch(/prefers-color-scheme: dark\).*?:root\s*\{[^}]*color-scheme:\s*dark/s);
  });

  test("a bare --junit prints only XML", async () => {
    const { stdout } = await run(["server", "--junit", "--only=replay", ...program("server")]);
    expect(stdout).toMatch(/^<\?xml .*\n<testsuites>.*name="replay".*<\/testsuites>\n$/);
  });

  test.each([
    [["--lang", "it-IT"], {}],
    [[], { LC_ALL: "it_IT.UTF-8" }],
  ])("Italian by %j %j", async (flags, env) => {
    const { stdout } = await run(
      ["server", "--only=replay", ...flags, ...program("server", "forgets")],
      env,
    );
    expect(stdout).toMatch(/✗ replay +fallita: .* alla banca/);
  });

  test("--help shows each contract", async () => {
    const { code, stdout } = await run(["--help"]);
    expect(code).toBe(0);
    for (const part of [
      "RIPROVA_URL",
      "RIPROVA_BANK_URL",
      "RIPROVA_EFFECT_URL",
      '{"amount": 100}',
    ]) {
      expect(stdout).toContain(part);
    }
    expect((await run(["webhook", "--help"])).stdout).toContain("{{id}}");
  });
});

describe.concurrent.runIf(isPosix)("no process is left", () => {
  const server = `"${process.execPath}" "${programFile("server.mjs")}" stubborn`;
  const pidsIn = (store: string) => readFileSync(join(store, "pids"), "utf8").trim().split("\n");

  /** In a container, a process that has ended may stay a zombie. */
  async function expectEnded(store: string) {
    const { stdout } = await execute("ps", ["-o", "stat=", "-p", pidsIn(store).join(",")]);
    expect(stdout.split("\n").filter((state) => /^\s*[^Z\s]/.test(state))).toEqual([]);
  }

  const detach = `require("child_process").spawn(process.execPath, [${JSON.stringify(programFile("server.mjs"))}],
    { detached: true, stdio: "ignore" })`;

  test.each([
    ["behind a shell", ["--", "sh", "-c", `${server}; true`]],
    ["in the background", ["--", `${server} &`]],
    ["outside the group", node(detach)],
  ])("of a server %s", async (_, command) => {
    const STORE = newFolder();
    const result = await check(["server", "--only=instances", ...command], { STORE });
    expect(result, result.stderr).toMatchObject({ code: 0, skipped: [] });
    expect(pidsIn(STORE)).toHaveLength(3);
    await expectEnded(STORE);
  });

  test.each([
    ["SIGINT", 130],
    ["SIGQUIT", 131],
  ])("after %s", async (signal, code) => {
    const STORE = newFolder();
    const args = [BIN, "check", "server", "--", "sh", "-c", `${server} long-lease; true`];
    const riprova = spawn(process.execPath, args, {
      env: { ...process.env, STORE },
      stdio: "ignore",
    });
    const hasTwo = () => existsSync(join(STORE, "pids")) && pidsIn(STORE).length > 1;
    await vi.waitUntil(hasTwo, { timeout: 120_000 });
    riprova.kill(signal);
    expect((await once(riprova, "exit"))[0]).toBe(code);
    await expectEnded(STORE);
  });
});
