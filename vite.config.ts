import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build, defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

/** Serves `virtual:wasm`. Base64 compresses badly, so the core is gzipped before it is encoded. */
export function inlineWasm(): Plugin {
  const name = "virtual:wasm";
  return {
    name,
    resolveId: (id) => (id === name ? `\0${name}` : null),
    load(id) {
      if (id !== `\0${name}`) return null;
      const wasm = readFileSync(new URL("pkg/page.wasm", import.meta.url));
      return `export default "${gzipSync(wasm, { level: 9 }).toString("base64")}";`;
    },
  };
}

/** Serves `virtual:sandbox-worker`: the script as text, for a sandboxed frame to start. */
function sandboxWorker(): Plugin {
  const name = "virtual:sandbox-worker";
  const input = fileURLToPath(new URL("www/code/runtime/worker.ts", import.meta.url));
  return {
    name,
    resolveId: (id) => (id === name ? `\0${name}` : null),
    async load(id) {
      if (id !== `\0${name}`) return null;
      const built = await build({
        configFile: false,
        logLevel: "warn",
        build: { write: false, rolldownOptions: { input, output: { format: "iife" } } },
      });
      if (!("output" in built)) throw new Error("the sandbox's worker did not build to one script");
      return `export default ${JSON.stringify(built.output[0].code)};`;
    },
  };
}

export default defineConfig({
  root: "www",
  publicDir: false,
  plugins: [inlineWasm(), sandboxWorker(), viteSingleFile()],
  // A page opened from file:// cannot start a module worker.
  worker: { format: "iife" },
  build: {
    outDir: "../dist",
    emptyOutDir: false,
    modulePreload: false,
    reportCompressedSize: false,
    // CodeMirror's history shares a package with commands that import its parser framework.
    rolldownOptions: {
      treeshake: { moduleSideEffects: (id) => (id.includes("@lezer") ? false : undefined) },
    },
  },
});
