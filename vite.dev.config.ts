// The page as `scripts/dev.mjs` serves it: module by module, with hot reload.
import prefresh from "@prefresh/vite";
import { defineConfig, type Plugin } from "vite";
import { messages } from "./scripts/messages/plugin.mjs";
import { sandboxWorker } from "./vite.config.ts";

const unpacked: Plugin = {
  name: "unpacked",
  transformIndexHtml: { order: "pre", handler: (html) => html.replace("boot.ts", "boot.dev.ts") },
};

export default defineConfig({
  root: "www",
  publicDir: false,
  clearScreen: false,
  plugins: [messages, unpacked, sandboxWorker, await prefresh()],
  oxc: { jsx: { runtime: "automatic", importSource: "preact" } },
  optimizeDeps: { entries: "boot.dev.ts" },
});
