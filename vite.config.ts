import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { compress } from "lzma-native";
import { build, defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

/** A higher level only enlarges the dictionary, for which the page would have to find memory. */
const XZ_LEVEL = 6;

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

/** A page opened from file:// cannot start a module worker. */
const worker = { format: "iife" } as const;

function virtualModule(name: string, source: () => Promise<string>): Plugin {
  return {
    name,
    resolveId: (id) => (id === name ? `\0${name}` : null),
    load: (id) => (id === `\0${name}` ? source() : null),
  };
}

/** One script with all that it imports, and its styles. */
async function bundle(
  entry: string,
  format: "es" | "iife",
  plugins: Plugin[] = [],
): Promise<{ script: string; styles: string }> {
  const built = await build({
    configFile: false,
    logLevel: "warn",
    plugins,
    worker,
    build: {
      write: false,
      cssCodeSplit: false,
      modulePreload: false,
      chunkSizeWarningLimit: Number.POSITIVE_INFINITY,
      rolldownOptions: {
        input: path(entry),
        output: { format },
        preserveEntrySignatures: "strict",
        // CodeMirror's history shares a package with commands that import its parser framework.
        treeshake: { moduleSideEffects: (id) => (id.includes("@lezer") ? false : undefined) },
      },
    },
  });
  const files = [built].flat().flatMap((result) => ("output" in result ? result.output : []));
  return {
    script: files.map((file) => (file.type === "chunk" ? file.code : "")).join(""),
    styles: files.map((file) => (file.type === "asset" ? file.source : "")).join(""),
  };
}

export const sandboxWorker = virtualModule("virtual:sandbox-worker", async () => {
  const { script } = await bundle("www/code/runtime/worker.ts", "iife");
  return `export default ${JSON.stringify(script)};`;
});

function pack(content: Buffer | string): Promise<string> {
  return new Promise((done) =>
    compress(content, XZ_LEVEL, (packed) => done(packed.toString("base64"))),
  );
}

const packed = virtualModule("virtual:packed", async () => {
  const app = await bundle("www/main.tsx", "es", [sandboxWorker]);
  const editor = await bundle("www/code/editor.ts", "es");
  const exports = {
    app: await pack(app.script),
    core: await pack(readFileSync(path("pkg/page.wasm"))),
    editor: await pack(editor.script),
    styles: app.styles,
  };
  return Object.entries(exports)
    .map(([name, text]) => `export const ${name} = ${JSON.stringify(text)};`)
    .join("");
});

export default defineConfig({
  root: "www",
  publicDir: false,
  plugins: [packed, viteSingleFile()],
  worker,
  build: {
    outDir: "../dist",
    emptyOutDir: false,
    modulePreload: false,
    reportCompressedSize: false,
    // Compressing is meant to take most of the time.
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
});
