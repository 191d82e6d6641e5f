// A thread that pauses a program at a given moment. The main thread cannot: on a busy machine it
// loses its core to the program that it has just woken.
import { parentPort } from "node:worker_threads";
import { blockUntil } from "./clock.ts";

export interface Pause {
  group: number;
  atUs: number;
}

parentPort?.on("message", ({ group, atUs }: Pause) => {
  blockUntil(atUs);
  try {
    process.kill(-group, "SIGSTOP");
  } catch {
    // It has ended already.
  }
  parentPort?.postMessage("paused");
});
