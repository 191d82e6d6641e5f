import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";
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

export default defineConfig({
  root: "www",
  publicDir: false,
  plugins: [inlineWasm(), viteSingleFile()],
  // A page opened from file:// cannot start a module worker.
  worker: { format: "iife" },
  build: {
    outDir: "../dist",
    emptyOutDir: false,
    modulePreload: false,
    reportCompressedSize: false,
  },
});
