// Bundles `riprova check` with what it takes from the page, so that the package needs no dependency.
import { defineConfig } from "vite";
import { messages } from "./scripts/messages/plugin.mjs";

export default defineConfig({
  publicDir: false,
  plugins: [messages],
  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: "node20",
    outDir: "dist/node",
    emptyOutDir: false,
    rolldownOptions: {
      input: { check: "cli/check/command.ts", pauser: "cli/check/pauser.ts" },
      external: ["#core"],
      output: { entryFileNames: "[name].js", chunkFileNames: "[name].js" },
    },
  },
});
