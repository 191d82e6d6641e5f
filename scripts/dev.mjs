// `npm run dev`: the page with hot reload, and behind it the practice server. A change to the core
// or to the command rebuilds them and reloads the page.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { contains } from "./platform.mjs";
import { setUpPackages } from "./setup.mjs";
import { fail, root, runScript } from "./tools.mjs";

const { port } = parseArgs({ options: { port: { type: "string", default: "4291" } } }).values;

const REBUILT_FROM = ["src", "cli", "Cargo.toml"].map((name) => join(root, name));
/** An editor's "save all" and a change of branch both touch many files in a moment. */
const SETTLE_MS = 100;

/** @type {import("node:child_process").ChildProcess | undefined} */
let practice;

/**
 * @param {string} port
 * @returns {Promise<URL>}
 */
async function startPractice(port) {
  if (practice?.kill()) await once(practice, "exit");
  const command = [join(root, "dist", "node", "bin.js"), "serve", "--port", port];
  const child = spawn(process.execPath, command, { stdio: ["ignore", "pipe", "inherit"] });
  practice = child;
  for await (const line of createInterface(child.stdout)) {
    const address = /http:\S+/.exec(line);
    if (address) return new URL(address[0]);
  }
  return fail("the practice server did not start.");
}

/**
 * Unlike `runScript`, it leaves the page served meanwhile and outlives a compiler's error.
 * @param {string} name
 * @param {string[]} args
 * @returns {Promise<boolean>}
 */
async function succeeds(name, ...args) {
  const script = join(root, "scripts", `${name}.mjs`);
  const child = spawn(process.execPath, [script, ...args], { stdio: ["ignore", 1, 2] });
  return (await once(child, "exit"))[0] === 0;
}

setUpPackages();
runScript("wasm", "--quick");
// The practice server will not start without a page of its own.
runScript("page");
runScript("cli");
process.on("exit", () => practice?.kill());
const api = await startPractice("0");

const { createLogger, createServer } = await import("vite");
const logger = createLogger("info", { allowClearScreen: false });
const logError = logger.error;
// The practice server drops connections on purpose.
logger.error = (text, options) => text.includes("http proxy error") || logError(text, options);

const vite = await createServer({
  configFile: join(root, "vite.dev.config.ts"),
  root: join(root, "www"),
  customLogger: logger,
  server: {
    host: "127.0.0.1",
    port: Number(port),
    // The practice server has its own rules on origins, and must see the browser's Host for them.
    cors: false,
    proxy: {
      "/api/": {
        target: api.origin,
        changeOrigin: false,
        // A lost response must reach the client as a dropped connection, not as the proxy's 502.
        configure: (proxy) => proxy.on("error", (_, request) => request.socket.destroy()),
      },
    },
    // Or the page would reload on a half-written core.
    watch: { ignored: (file) => contains(join(root, "pkg"), file) },
  },
});

async function rebuild() {
  logger.info("rebuilding the core and the command…", { timestamp: true });
  if (!(await succeeds("wasm", "--quick")) || !(await succeeds("cli"))) {
    const message = "The build failed. The terminal has the compiler's message.";
    return vite.ws.send({ type: "error", err: { message, stack: "" } });
  }
  await startPractice(api.port);
  vite.moduleGraph.invalidateAll();
  vite.ws.send({ type: "full-reload" });
  logger.info("rebuilt", { timestamp: true });
}

let rebuilds = Promise.resolve();
let isQueued = false;
vite.watcher.add(REBUILT_FROM).on("all", (_, file) => {
  if (isQueued || !REBUILT_FROM.some((source) => contains(source, file))) return;
  isQueued = true;
  rebuilds = rebuilds.then(async () => {
    await setTimeout(SETTLE_MS);
    isQueued = false;
    await rebuild();
  });
});

await vite.listen();
vite.printUrls();
