// A stock Firefox, through geckodriver.
import { spawn } from "node:child_process";
import { on } from "node:events";
import { createInterface } from "node:readline";
import { type Browser, WAIT_MS, withSession } from "./webdriver";

/** Starts a headless Firefox, hands it to `test`, and closes it whatever happens. */
export async function withFirefox<T>(test: (firefox: Browser) => Promise<T>): Promise<T> {
  const driver = spawn("geckodriver", ["--port", "0", "--websocket-port", "0"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  try {
    let address = "";
    const signal = AbortSignal.timeout(WAIT_MS);
    for await (const [line] of on(createInterface(driver.stdout), "line", { signal })) {
      address = /Listening on (\S+)/.exec(line)?.[1] ?? "";
      if (address) break;
    }
    const args = ["-headless", "--width=1280", "--height=806"];
    return await withSession(address, { "moz:firefoxOptions": { args } }, test);
  } finally {
    driver.kill();
  }
}
