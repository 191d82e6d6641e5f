// How long the code lab takes from Run to a result, in the built page, in Chromium.
import { chromium } from "@playwright/test";
import { findChromium } from "../scripts/tools.mjs";

const PAGE = new URL("../dist/index.html", import.meta.url).href;
const REPEATS = 5;

const EXERCISES = ["retry", "pay", "handler", "webhook", "checkout"];
const RUNAWAYS = {
  "endless loop": "function pay() { for (;;); }",
  "endless retries":
    "async function pay(amount) { for (;;) await fetch('/', { method: 'POST', body: amount }); }",
  "never settles": "const pay = () => new Promise(() => {});",
  "flood of logs": "function pay() { for (;;) console.log('again'); }",
  "syntax error": "function pay( {",
  throw: "function pay() { throw new Error('no'); }",
};

/** Runs in the page. It includes starting the sandbox, compiling its core, and the page's replay. */
async function timeRun() {
  const began = performance.now();
  document.querySelector(".code-bench .primary").click();
  do await new Promise(requestAnimationFrame);
  while (!document.querySelector("[data-result]"));
  return performance.now() - began;
}

const browser = await chromium.launch({ executablePath: findChromium() });
const page = await browser.newPage({ locale: "en-GB", reducedMotion: "reduce" });
const rows = {};

async function measure(name, limitMs) {
  const times = [];
  for (let repeat = 0; repeat < REPEATS; repeat++) times.push(await page.evaluate(timeRun));
  times.sort((a, b) => a - b);
  rows[name] = {
    "median ms": Math.round(times[REPEATS >> 1]),
    "worst ms": Math.round(times.at(-1)),
    "limit ms": limitMs,
    result: await page.locator(".code-checks .badge").textContent(),
  };
}

for (const exercise of EXERCISES) {
  await page.goto(`${PAGE}#/code?exercise=${exercise}`);
  await page.getByRole("button", { name: "Show solution" }).click();
  await measure(exercise, 2000);
}
for (const [name, code] of Object.entries(RUNAWAYS)) {
  await page.goto(`${PAGE}#/code?${new URLSearchParams({ exercise: "pay", code })}`);
  await measure(name, 3000);
}
await browser.close();
console.table(rows);
