// WebKitGTK, the Linux port of Safari's engine. It has no headless mode, so it gets a virtual screen.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { createInterface } from "node:readline";
import { expect } from "@playwright/test";
import { type Browser, WAIT_MS, withSession } from "./webdriver";

/** The driver takes port 0, but does not say which port it got. */
async function freeAddress(): Promise<string> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return `127.0.0.1:${port}`;
}

async function withScreen<T>(work: (display: string) => Promise<T>): Promise<T> {
  const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x800x24"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  try {
    const signal = AbortSignal.timeout(WAIT_MS);
    const [number] = await once(createInterface(screen.stdout), "line", { signal });
    return await work(`:${number}`);
  } finally {
    screen.kill();
  }
}

/** Starts WebKit, hands it to `test`, and closes it whatever happens. */
export function withWebKit<T>(test: (webkit: Browser) => Promise<T>): Promise<T> {
  return withScreen(async (DISPLAY) => {
    const address = await freeAddress();
    // Without a graphics card, compositing only slows it down.
    const env = {
      ...process.env,
      DISPLAY,
      GDK_BACKEND: "x11",
      WEBKIT_DISABLE_COMPOSITING_MODE: "1",
    };
    const port = `--port=${address.split(":")[1]}`;
    const driver = spawn("WebKitWebDriver", [port], { env, stdio: "ignore" });
    try {
      await expect(() => fetch(`http://${address}/status`)).toPass({ timeout: WAIT_MS });
      return await withSession(address, {}, test);
    } finally {
      driver.kill();
    }
  });
}
