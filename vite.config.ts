import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build, defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import { OLDEST_BROWSERS } from "./scripts/browsers.mjs";
import { messages } from "./scripts/messages/plugin.mjs";
import { QUICK_MARK } from "./scripts/tools.mjs";
import { xz } from "./scripts/xz.mjs";

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

/** A page opened from file:// cannot start a module worker. */
const worker = { format: "iife" } as const;

const target = Object.entries(OLDEST_BROWSERS).map((browser) => browser.join("").toLowerCase());

/** One script with all that it imports, and its styles. */
async function bundle(
  entry: string,
  format: "es" | "iife",
): Promise<{ script: string; styles: string; sources: string[] }> {
  const built = await build({
    configFile: false,
    logLevel: "warn",
    worker,
    build: {
      target,
      write: false,
      cssCodeSplit: false,
      modulePreload: false,
      chunkSizeWarningLimit: Number.POSITIVE_INFINITY,
      rolldownOptions: {
        input: path(entry),
        output: { format },
        preserveEntrySignatures: "strict",
      },
    },
  });
  const files = [built].flat().flatMap((result) => ("output" in result ? result.output : []));
  return {
    script: files.map((file) => (file.type === "chunk" ? file.code : "")).join(""),
    styles: files.map((file) => (file.type === "asset" ? file.source : "")).join(""),
    sources: files.flatMap((file) => (file.type === "chunk" ? file.moduleIds : [])),
  };
}

const SANDBOX_WORKER = "virtual:sandbox-worker";

/** The code lab's worker, whose text a sandboxed frame starts. */
const bundleSandbox = () => bundle("www/screens/code/runtime/worker.ts", "iife");

/** That text as a module, for `npm run dev`. */
export const sandboxWorker: Plugin = {
  name: SANDBOX_WORKER,
  resolveId: (id) => (id === SANDBOX_WORKER ? `\0${id}` : null),
  async load(id) {
    if (id !== `\0${SANDBOX_WORKER}`) return null;
    const { script, sources } = await bundleSandbox();
    for (const source of sources.filter(existsSync)) this.addWatchFile(source);
    return `export default ${JSON.stringify(script)};`;
  },
};

async function pack(content: Buffer | string): Promise<string> {
  return (await xz(content, { quick: existsSync(QUICK_MARK) })).toString("base64");
}

/** Writes the styles and the packed parts into the page, for `www/boot.ts`. */
const packed: Plugin = {
  name: "packed",
  async transformIndexHtml() {
    const app = await bundle("www/main.tsx", "es");
    const parts = {
      app: app.script,
      core: readFileSync(path("pkg/page.wasm")),
      sandbox: (await bundleSandbox()).script,
    };
    const scripts = Object.entries(parts).map(async ([name, content]) => ({
      tag: "script",
      attrs: { type: "text/plain", "data-part": name },
      children: await pack(content),
      injectTo: "body" as const,
    }));
    return [
      { tag: "style", children: app.styles, injectTo: "head" },
      ...(await Promise.all(scripts)),
    ];
  },
};

export default defineConfig({
  root: "www",
  publicDir: false,
  plugins: [messages, packed, viteSingleFile()],
  worker,
  build: {
    // Only `www/boot.ts` is built here, and it must run in a browser to say that it is too old.
    target: "es2020",
    outDir: "../dist",
    emptyOutDir: false,
    modulePreload: false,
    reportCompressedSize: false,
    // Compressing is meant to take most of the time.
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
});
