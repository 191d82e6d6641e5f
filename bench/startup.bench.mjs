// The size of the one file, and how soon a screen shows a computed result on a slow processor.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { findChromium } from "../scripts/tools.mjs";

const FILE = new URL("../dist/index.html", import.meta.url);
const THROTTLING = 4;
const LOADS = 7;
const SETTLE_MS = 1_000;
const BARE_PAGE = "data:text/html,<main><h1>Riprova</h1><button>1,000</button></main>";
/** A name, an address, and what shows a result. The bare page tells how busy the machine is. */
const SCREENS = [
  ["A bare page, for scale", BARE_PAGE, "main"],
  ["Home", `${FILE}#/`, ".hero-drawing"],
  ["Payments", `${FILE}#/payments`, "[data-metric]"],
  ["Herd", `${FILE}#/herd`, "[data-metric]"],
];

const kilobytes = gzipSync(readFileSync(FILE), { level: 9 }).length / 1000;
console.log(`dist/index.html: ${kilobytes.toFixed(1)} kB gzipped\n`);
console.log(`| Screen | Controls on screen | First result on screen |\n|---|--:|--:|`);

const browser = await chromium.launch({ executablePath: findChromium() });
// One window stays open, because Chromium spends a second of processor time on each new one.
const context = await browser.newContext();
await context.newPage();

/**
 * @param {string} address
 * @param {string} result
 * @returns {Promise<number[]>} When the controls and the result appeared, since navigation began.
 */
async function load(address, result) {
  const page = await context.newPage();
  // Or the last tab closing and this one opening would compete with the load.
  await page.waitForTimeout(SETTLE_MS);
  const devtools = await context.newCDPSession(page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: THROTTLING });
  await page.addInitScript(
    (selectors) => {
      const appearance = async (/** @type {string} */ selector) => {
        while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
        // A timer set during a frame fires once that frame is painted.
        await new Promise((painted) => setTimeout(painted));
        return performance.now();
      };
      Reflect.set(window, "appeared", Promise.all(selectors.map(appearance)));
    },
    ["main", result],
  );
  await page.goto(address, { waitUntil: "commit" });
  const times = await page.evaluate(() => Reflect.get(window, "appeared"));
  await page.close();
  return times;
}

for (const [name, address = "", result = ""] of SCREENS) {
  /** @type {number[][]} */
  const loads = [];
  while (loads.length < LOADS) loads.push(await load(address, result));
  const [controls, firstResult] = [0, 1].map((index) => {
    const sorted = loads.map((times) => Math.round(times[index] ?? 0)).sort((a, b) => a - b);
    return `${sorted[LOADS >> 1]} ms (${sorted[0]} to ${sorted.at(-1)})`;
  });
  console.log(`| ${name} | ${controls} | ${firstResult} |`);
}
await browser.close();
