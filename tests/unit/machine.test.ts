// What the build assumes of the machine that runs it.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { posix, win32 } from "node:path";
import semver from "semver";
import { expect, test } from "vitest";
import manifest from "../../package.json";
import lock from "../../package-lock.json";
import { OLDEST_BROWSERS } from "../../scripts/browsers.mjs";
import { contains, satisfies } from "../../scripts/platform.mjs";
import { lockedVersion } from "../../scripts/setup.mjs";

const range = manifest.engines.node;

test("the check of Node's version agrees with npm's", () => {
  for (let major = 16; major <= 30; major++) {
    for (let minor = 0; minor <= 25; minor++) {
      const version = `${major}.${minor}.1`;
      expect(satisfies(version, range), version).toBe(semver.satisfies(version, range));
    }
  }
});

test("npm installs the tools' binaries on every Node that is allowed", () => {
  const binaries = Object.entries(lock.packages).filter(([, { os, engines }]) => os && engines);
  expect(binaries.length).toBeGreaterThan(0);
  for (const [name, { engines }] of binaries) {
    expect(semver.subset(range, engines.node), `${name} needs ${engines.node}`).toBe(true);
  }
});

test("a build on Node 22.11 stops at once and says what to install", () => {
  const pretend = `Object.defineProperty(process.versions, "node", { value: "22.11.0" })`;
  const args = ["--import", `data:text/javascript,${pretend}`, "scripts/build.mjs"];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(/Node 22\.11\.0.*20\.19.* or a later 20, or 22\.12.* or later/);
});

test("the README names the oldest Node of each line", () => {
  const readme = readFileSync("README.md", "utf8");
  for (const oldest of range.match(/\d+\.\d+/g)) expect(readme).toContain(oldest);
});

test("the docs and the page name the browsers that the build targets", () => {
  const notices = readdirSync("content/messages", { recursive: true })
    .filter((file) => file.endsWith("boot.json"))
    .map((file) => `content/messages/${file}`);
  for (const file of ["README.md", "docs/building.md", ...notices]) {
    for (const browser of Object.entries(OLDEST_BROWSERS)) {
      expect(readFileSync(file, "utf8"), file).toContain(browser.join(" "));
    }
  }
});

test("the glue generator has the version of the core's wasm-bindgen", () => {
  expect(lockedVersion("wasm-bindgen-cli-support", "scripts/glue/Cargo.lock")).toBe(
    lockedVersion("wasm-bindgen", "Cargo.lock"),
  );
});

test.each([
  [win32, "C:\\riprova", "c:\\Riprova\\www", true],
  [win32, "C:\\riprova", "D:\\shop", false],
  [win32, "C:\\riprova", "\\\\server\\share\\shop", false],
  [win32, "C:\\riprova", "C:\\shop", false],
  [posix, "/riprova", "/riprova", true],
  [posix, "/riprova", "/riprova/..drafts", true],
  [posix, "/riprova", "/riprova-shop", false],
  [posix, "/riprova", "/", false],
])("an install is told apart from work in the checkout (%#)", (rules, folder, place, expected) => {
  expect(contains(folder, place, rules)).toBe(expected);
});
