import { defineConfig } from "@playwright/test";
import { findChromium, findHeadlessShell } from "./scripts/tools.mjs";

export default defineConfig({
  testDir: "tests/e2e",
  testMatch: "*.spec.ts",
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  reporter: "list",
  use: {
    // `page.goto("#/herd")` opens the built file, as someone without a server would.
    baseURL: new URL("dist/index.html", import.meta.url).href,
    viewport: { width: 1280, height: 720 },
    locale: "en-GB",
    launchOptions: {
      executablePath: process.env.CHROME_BIN || findHeadlessShell() || findChromium(),
    },
  },
});
