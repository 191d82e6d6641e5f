// Films two levels of the built page for the README: docs/riprova.gif. Needs ffmpeg.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { findChromium, run } from "./tools.mjs";

const PAGE = new URL("../dist/index.html", import.meta.url);
const FILTERS = [
  "fps=12,mpdecimate,split[a][b]",
  "[a]palettegen=96[p]",
  "[b][p]paletteuse=dither=none:diff_mode=rectangle",
].join(";");
const MOVE_MS = 1_100;
const READING_MS = 3_500;

const folder = mkdtempSync(join(tmpdir(), "riprova-"));
const browser = await chromium.launch({ executablePath: findChromium() });
const page = await browser.newPage({ viewport: { width: 1120, height: 680 }, locale: "en" });
await page.goto(`${PAGE}#/course?embed`);
await page.waitForSelector("[data-move=pay]");

/** When each frame was painted. @type {number[]} */
const paintedMs = [];
const devtools = await page.context().newCDPSession(page);
devtools.on("Page.screencastFrame", ({ data, sessionId }) => {
  writeFileSync(join(folder, `${paintedMs.length}.png`), data, "base64");
  paintedMs.push(performance.now());
  devtools.send("Page.screencastFrameAck", { sessionId }).catch(() => {});
});
await devtools.send("Page.startScreencast", { format: "png" });

for (const move of ["pay", "pass", "cut"]) {
  await page.locator(`[data-move=${move}]`).hover();
  await pause(MOVE_MS);
  await page.locator(`[data-move=${move}]`).click();
  await pause(MOVE_MS / 2);
}
await page.waitForSelector("[data-met=true]");
await pause(READING_MS);

await page.goto(`${PAGE}#/course?step=jitter&embed`);
await pause(READING_MS / 2);
while (await page.locator("[data-met=false]").count()) {
  await page.getByRole("slider").press("ArrowRight");
  await pause(MOVE_MS / 2);
}
await pause(READING_MS);
const endMs = performance.now();
await browser.close();

const list = paintedMs.map(
  (ms, index) =>
    `file ${index}.png\nduration ${Math.max((paintedMs[index + 1] ?? endMs) - ms, 1) / 1e3}`,
);
writeFileSync(join(folder, "frames.txt"), `${list.join("\n")}\nfile ${list.length - 1}.png`);
const input = ["-f", "concat", "-i", join(folder, "frames.txt")];
const output = ["-fps_mode", "vfr", "-final_delay", String(READING_MS / 10), "docs/riprova.gif"];
run("ffmpeg", ["-y", "-v", "error", ...input, "-vf", FILTERS, ...output]);
rmSync(folder, { recursive: true });
