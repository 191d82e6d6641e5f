// The built page in headless Chromium: how fast a slider redraws, and how smoothly a herd plays.
// Prints the table of docs/performance.md.
import { chromium } from "@playwright/test";
import { findChromium } from "../scripts/tools.mjs";

const PAGE = new URL("../dist/index.html", import.meta.url).href;
const MOVES = 21;
const PLAY_MS = 5_000;

/** A name, a link, and the slider to move. */
const CASES = [
  ["200 clients (default)", "herd?preset=jitter", "clients"],
  ["Freeze, 4,500 clients", "herd?preset=budget", "queue"],
  ["1,000,000 clients", "herd?preset=million", "base-ms"],
];

/** In the page: from each input event until the frame with the new figures has been drawn. */
async function moveSlider({ param, moves }) {
  const slider = document.querySelector(`[data-param=${param}] [type=range]`);
  const figures = () =>
    [...document.querySelectorAll("[data-metric]")].map(({ dataset }) => dataset.value).join();
  const start = slider.valueAsNumber;
  const times = [];
  for (let move = 0; move < moves; move++) {
    await new Promise((resolve) => setTimeout(resolve, 200));
    const before = figures();
    const began = performance.now();
    slider.value = start - 1 - (move % 4);
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    do await new Promise(requestAnimationFrame);
    while (figures() === before);
    await new Promise((resolve) => setTimeout(resolve));
    times.push(performance.now() - began);
  }
  return times.sort((a, b) => a - b)[moves >> 1];
}

/** In the page. */
async function countFrames(playMs) {
  const began = await new Promise(requestAnimationFrame);
  let frames = 1;
  while ((await new Promise(requestAnimationFrame)) - began < playMs) frames++;
  return frames;
}

const browser = await chromium.launch({ executablePath: findChromium() });
console.log(`Chromium ${browser.version()}, headless, 1280 × 720

| Scenario | Slider to redraw | Frames a second | Main thread, each frame | Tasks over 50 ms |
|---|---|---|---|---|`);
for (const [name, link, param] of CASES) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, locale: "en" });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const busyMs = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return metrics.find((metric) => metric.name === "TaskDuration").value * 1e3;
  };
  await page.goto(`${PAGE}#/${link}&t=end`);
  await page.waitForSelector("[data-metric]");
  await page.evaluate(() => {
    window.longTasks = [];
    new PerformanceObserver((list) => window.longTasks.push(...list.getEntries())).observe({
      type: "longtask",
    });
  });

  const sliderMs = await page.evaluate(moveSlider, { param, moves: MOVES });
  await page.evaluate(() => document.querySelector("[aria-label=Play]").click());
  const busyBeforeMs = await busyMs();
  const frames = await page.evaluate(countFrames, PLAY_MS);
  const frameMs = ((await busyMs()) - busyBeforeMs) / frames;
  const longTasks = await page.evaluate(() => window.longTasks.length);
  const rate = Math.round((frames * 1e3) / PLAY_MS);
  console.log(
    `| ${name} | ${sliderMs.toFixed(0)} ms | ${rate} | ${frameMs.toFixed(1)} ms | ${longTasks} |`,
  );
  await page.close();
}
console.log("| Target | 50 ms on a default preset | 60 | under 16.7 ms | 0 |");
await browser.close();
