import { resolve } from "node:path";
import { bootMessage, MESSAGES, writeMessages } from "./catalogue.mjs";

/**
 * Compiles the messages before Vite or Vitest reads a module, and again when one is edited.
 * @type {import("vite").Plugin}
 */
export const messages = {
  name: "messages",
  config: () => writeMessages(),
  configureServer({ watcher, ws }) {
    watcher.add(MESSAGES).on("all", (_, file) => {
      if (!resolve(file).startsWith(MESSAGES)) return;
      try {
        writeMessages();
      } catch (error) {
        ws.send({ type: "error", err: { message: String(error), stack: "" } });
      }
    });
  },
  transformIndexHtml: {
    order: "pre",
    handler: (html) => html.replace(/<!-- boot\.json: (\w+) -->/g, (_, key) => bootMessage(key)),
  },
};
