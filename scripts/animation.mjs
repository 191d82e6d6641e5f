// Films the built page for the README: docs/riprova.gif. Needs ffmpeg.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { findChromium, run } from "./tools.mjs";

const PAGE = new URL("../dist/index.html", import.meta.url);
const STOPS = 200;
/** Each lab, and how many of the scrubber's stops one frame covers. */
const SCENES = { herd: 2, payments: 4 };
const FRAMES_PER_SECOND = 10;
const HOLD_FRAMES = 4 * FRAMES_PER_SECOND;
const PALETTE = "split[a][b];[a]palettegen=128[p];[b][p]paletteuse=dither=none:diff_mode=rectangle";

const folder = mkdtempSync(join(tmpdir(), "riprova-"));
const browser = await chromium.launch({ executablePath: findChromium() });
const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, locale: "en" });
let frames = 0;
for (const [lab, stride] of Object.entries(SCENES)) {
  await page.goto(`${PAGE}#/${lab}?t=0`);
  await page.waitForSelector("[aria-busy=false] [data-metric]");
  for (let stop = 0; stop <= STOPS; stop += stride) {
    await page.getByRole("slider", { name: "Time", exact: true }).fill(String(stop));
    await page.locator("main").focus();
    const picture = await page.screenshot();
    const until = frames + (stop === STOPS ? HOLD_FRAMES : 1);
    while (frames < until) writeFileSync(join(folder, `${frames++}.png`), picture);
  }
}
await browser.close();
const input = ["-framerate", String(FRAMES_PER_SECOND), "-i", join(folder, "%d.png")];
run("ffmpeg", ["-y", "-v", "error", ...input, "-vf", PALETTE, "docs/riprova.gif"]);
rmSync(folder, { recursive: true });
