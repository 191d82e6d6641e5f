import { defineConfig } from "vitest/config";
import { messages } from "./scripts/messages/plugin.mjs";

export default defineConfig({
  plugins: [messages],
  test: {
    include: ["tests/unit/**/*.test.ts", "tests/cli/**/*.test.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
