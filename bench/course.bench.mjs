// The course in headless Chromium: how soon a level answers a move, and how smoothly it plays.
// Prints the table of docs/performance.md.
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { chromium } from "@playwright/test";
import { findChromium } from "../scripts/tools.mjs";

const PAGE = new URL("../dist/index.html", import.meta.url).href;
const PLAY_MS = 2_500;
const FILMED = ["lost-response", "crash", "no-backoff", "overload", "retry-4xx", "poison"];

const ROUNDS = readdirSync("content/levels").flatMap((file) => {
  const { rounds = [{}], ...shared } = JSON.parse(readFileSync(`content/levels/${file}`, "utf8"));
  const level = basename(file, ".json");
  return rounds.map((round) => ({ level, name: level, ...shared, ...round }));
});

/** In the page: from a move until the next frame, or the first with `awaited` in it, is painted. */
async function timeMove({ selector, stop, awaited }) {
  const control = document.querySelector(selector);
  const began = performance.now();
  if (stop === undefined) control.click();
  else {
    control.value = stop;
    control.dispatchEvent(new Event("input", { bubbles: true }));
  }
  do await new Promise(requestAnimationFrame);
  while (awaited && !document.querySelector(awaited));
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - began;
}

/** In the page. */
async function frameRate(playMs) {
  const began = await new Promise(requestAnimationFrame);
  let frames = 1;
  while ((await new Promise(requestAnimationFrame)) - began < playMs) frames++;
  return (frames * 1e3) / playMs;
}

const browser = await chromium.launch({ executablePath: findChromium() });
const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, locale: "en" });
const [moves, verdicts, rates] = [[], [], []];

for (const round of ROUNDS.filter(({ kind }) => kind !== "write")) {
  const { level, name, solution, lines, start, controls, outcomes } = round;
  await page.goto(`${PAGE}#/course?step=${level}&round=${name}`);
  await page.waitForSelector(`[data-goal="${name}"]`);
  await page.waitForTimeout(300);
  const time = async (times, move) => {
    await page.waitForSelector(move.selector);
    times.push([await page.evaluate(timeMove, move), level]);
  };
  for (const [index, move] of (solution ?? Object.keys(outcomes).slice(0, 1)).entries()) {
    if (lines && move !== "none") {
      await page.click(`[data-slot="${index}"]`);
      await time(moves, { selector: `[data-line="${move}"]` });
    } else if (start) {
      const [control, stops] = Object.entries(controls)[index];
      await time(moves, { selector: `[name="${control}"]`, stop: stops.indexOf(move) });
    } else if (!lines) await time(moves, { selector: `[data-move="${move}"]` });
  }
  if (lines) await time(verdicts, { selector: ".run", awaited: "[data-met=true]" });
  if (FILMED.includes(level)) rates.push([await page.evaluate(frameRate, PLAY_MS), level]);
}

function row(what, samples, unit, target, isWorse) {
  const sorted = samples.toSorted(([a], [b]) => (isWorse(a, b) ? 1 : -1));
  const [[median], [worst, level]] = [sorted[sorted.length >> 1], sorted.at(-1)];
  return `| ${what} (${samples.length}) | ${median.toFixed(0)}${unit} | ${worst.toFixed(0)}${unit}, \`${level}\` | ${target} |`;
}
console.log(`Chromium ${browser.version()}, headless, 1280 × 720

| Measured | Median | Worst | Target |
|---|--:|--:|--:|
${row("From a move to the next painted frame", moves, " ms", "100 ms", (a, b) => a > b)}
${row("From running a Mend solution to its verdict", verdicts, " ms", "1,000 ms", (a, b) => a > b)}
${row("Frames a second while a round plays", rates, "", "60", (a, b) => a < b)}`);
await browser.close();
