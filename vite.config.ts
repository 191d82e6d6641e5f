import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { compress } from "lzma-native";
import { build, defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

/** A higher level only enlarges the dictionary, for which the page would have to find memory. */
const XZ_LEVEL = 6;

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

function virtualModule(name: string, source: () => Promise<string>): Plugin {
  return {
    name,
    resolveId: (id) => (id === name ? `\0${name}` : null),
    load: (id) => (id === `\0${name}` ? source() : null),
  };
}

/** One classic script, whose exports are the global `riprova`, and its styles. */
async function bundle(
  entry: string,
  plugins: Plugin[] = [],
): Promise<{ script: string; styles: string }> {
  const built = await build({
    configFile: false,
    logLevel: "warn",
    plugins,
    // A page opened from file:// cannot start a module worker.
    worker: { format: "iife" },
    build: {
      write: false,
      lib: { entry: path(entry), name: "riprova", formats: ["iife"] },
      // CodeMirror's history shares a package with commands that import its parser framework.
      rolldownOptions: {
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
  const { script } = await bundle("www/code/runtime/worker.ts");
  return `export default ${JSON.stringify(script)};`;
});

const archive = virtualModule("virtual:archive", async () => {
  const app = await bundle("www/main.tsx", [sandboxWorker]);
  const core = readFileSync(path("pkg/page.wasm"));
  const [styles, script] = [Buffer.from(app.styles), Buffer.from(app.script)];
  const packed = await new Promise<Buffer>((done) =>
    compress(Buffer.concat([core, styles, script]), XZ_LEVEL, done),
  );
  return `export const archive = "${packed.toString("base64")}";
    export const stylesAt = ${core.length}, scriptAt = ${core.length + styles.length};`;
});

export default defineConfig({
  root: "www",
  publicDir: false,
  plugins: [archive, viteSingleFile()],
  build: {
    outDir: "../dist",
    emptyOutDir: false,
    modulePreload: false,
    reportCompressedSize: false,
    // Compressing is meant to take most of the time.
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
});
