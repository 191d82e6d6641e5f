// Films the built page for the README: docs/riprova.gif. Needs ImageMagick's `convert`.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { findChromium, run } from "./tools.mjs";

const PAGE = new URL("../dist/index.html", import.meta.url);
/** Each lab, and how many of the scrubber's 200 stops one frame covers. */
const SCENES = { herd: 2, payments: 5 };

const frames = mkdtempSync(join(tmpdir(), "riprova-"));
const browser = await chromium.launch({ executablePath: findChromium() });
const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, locale: "en" });
/** @type {string[]} */
const film = [];
for (const [lab, stride] of Object.entries(SCENES)) {
  await page.goto(`${PAGE}#/${lab}?t=0`);
  await page.waitForSelector("[aria-busy=false] [data-metric]");
  for (let stop = 0; stop <= 200; stop += stride) {
    await page.getByRole("slider", { name: "Time", exact: true }).fill(String(stop));
    await page.locator("main").focus();
    const path = join(frames, `${lab}-${stop}.png`);
    await page.screenshot({ path });
    film.push("-delay", stop === 200 ? "400" : String(4 + 3 * stride), path);
  }
}
await browser.close();
run("convert", [
  ...film,
  "+dither",
  "-colors",
  "96",
  "+map",
  "-layers",
  "Optimize",
  "docs/riprova.gif",
]);
rmSync(frames, { recursive: true });
