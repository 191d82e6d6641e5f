import { onTestFinished } from "vitest";
import { startServer } from "./riprova.ts";

/** A server that stops with the test. */
export async function serve(...flags: string[]) {
  const server = await startServer(flags);
  onTestFinished(server.stop);
  return server;
}
