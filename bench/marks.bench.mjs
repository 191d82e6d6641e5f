// How long `#/marks` takes for a class in which no two programs are the same, in Chromium.
import { readdirSync, readFileSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { chromium } from "@playwright/test";
import { findChromium } from "../scripts/tools.mjs";

const PAGE = new URL("../dist/index.html", import.meta.url).href;
const STUDENTS = 30;
const LIMIT_S = 60;
const EXERCISES = ["retry", "pay", "handler", "webhook", "checkout"];

/** Half of the class is right. A comment makes each program its own, so that none is cached. */
function program(exercise, student) {
  const folder = `tests/submissions/${exercise}/${student % 2 ? "wrong" : "right"}`;
  const names = readdirSync(folder);
  const code = readFileSync(`${folder}/${names[(student >> 1) % names.length]}`, "utf8");
  return `${code}// ${student}\n`;
}

const files = Array.from({ length: STUDENTS }, (_, student) => {
  const handIn = {
    format: "riprova-homework",
    version: 1,
    name: `Student ${student + 1}`,
    id: String(student),
    savedAt: new Date().toJSON(),
    rounds: {},
    code: Object.fromEntries(EXERCISES.map((name) => [name, program(name, student)])),
  };
  const buffer = Buffer.from(JSON.stringify(handIn));
  return { name: `${student}.json`, mimeType: "application/json", buffer };
});

const browser = await chromium.launch({ executablePath: findChromium() });
const page = await browser.newPage({ locale: "en-GB" });
await page.goto(`${PAGE}#/marks`);
const picker = page.getByLabel("Add files");
await picker.waitFor();

// On a busy machine, processor time says more than the clock. Processes come and go meanwhile.
const session = await browser.newBrowserCDPSession();
const cpuTimes = new Map();
async function cpuSeconds() {
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  for (const { id, cpuTime } of processInfo) cpuTimes.set(id, cpuTime);
  return [...cpuTimes.values()].reduce((sum, time) => sum + time);
}
const cpuBefore = await cpuSeconds();
const sampler = setInterval(cpuSeconds, 1000);

const [loadBefore] = loadavg();
const began = performance.now();
await picker.setInputFiles(files);
await page.waitForFunction(() => document.querySelector(".marks[aria-busy=false] table"), null, {
  polling: 250,
  timeout: 0,
});
const seconds = (performance.now() - began) / 1000;
clearInterval(sampler);
const cpu = (await cpuSeconds()) - cpuBefore;

const results = {};
for (const cell of await page.locator("[data-exercise]").all()) {
  const result = await cell.getAttribute("data-result");
  results[result] = (results[result] ?? 0) + 1;
}
await browser.close();
console.table({
  [`${STUDENTS} students`]: {
    seconds: Number(seconds.toFixed(1)),
    limit: LIMIT_S,
    "processor s": Math.round(cpu),
    ...results,
    cores: cpus().length,
    "load before": loadBefore,
    "load after": loadavg()[0],
  },
});
