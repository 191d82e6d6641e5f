// How long "Break it" takes in the page, from opening its tab to the full table, and how fast the
// shipped core searches one design.
import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { catalogue, explore, initSync } from "#core";
import { findChromium } from "../scripts/tools.mjs";

initSync({ module: readFileSync(new URL("../pkg/riprova_bg.wasm", import.meta.url)) });
const browser = await chromium.launch({ executablePath: findChromium() });
const page = await browser.newPage();

console.log("| Lab | Faults | Runs, sound design | Runs a second | Whole table in the page |");
console.log("|---|--:|--:|--:|--:|");
for (const { name } of catalogue().filter((lab) => lab.search)) {
  for (const faults of ["2", "3"]) {
    const began = performance.now();
    const { runs } = explore(name, "", faults);
    const perSecond = Math.round((runs / (performance.now() - began)) * 10) * 100;

    await page.goto("about:blank");
    await page.goto(`${new URL("../dist/index.html", import.meta.url)}#/teach`);
    await page.waitForSelector("main");
    const tableMs = await page.evaluate(async (hash) => {
      const opened = performance.now();
      location.hash = hash;
      while (!document.querySelector(".matrix")) await new Promise(requestAnimationFrame);
      return Math.round(performance.now() - opened);
    }, `#/${name}?view=break&k=${faults}`);
    const [counted, rate] = [runs, perSecond].map((figure) => figure.toLocaleString("en"));
    console.log(`| ${name} | ${faults} | ${counted} | ${rate} | ${tableMs} ms |`);
  }
}
await browser.close();
