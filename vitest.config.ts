import { defineConfig } from "vitest/config";
import { messages } from "./scripts/messages/plugin.mjs";

export default defineConfig({
  plugins: [messages],
  test: {
    include: ["tests/unit/**/*.test.ts", "tests/cli/**/*.test.ts"],
    // By default one processor is left idle.
    maxWorkers: "100%",
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
