// What the recipes need: their packages, and a PostgreSQL that lasts as long as one command.
import { execFile, spawn, spawnSync } from "node:child_process";
import { createHash, randomUUID } from "node:crypto";
import { once } from "node:events";
import * as fs from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { ensure, fromApt } from "./setup.mjs";
import { addToPath, attempt, cache, findPython, root, run, which } from "./tools.mjs";

const recipes = join(root, "recipes");
const DOWNLOAD = { minutes: 10 };
const DEBIAN_SERVERS = "/usr/lib/postgresql";

const isRoot = process.getuid?.() === 0;
/** PostgreSQL refuses to run as root, so root runs it as `nobody`. */
const OWNER = isRoot ? { uid: 65534, gid: 65534 } : undefined;
/** `nobody` cannot read root's own cache. */
const CONDA_PREFIX = join(isRoot ? "/var/cache/riprova" : cache, "postgresql");

/** @param {string} name A file in recipes/. */
function hashOf(name) {
  return createHash("sha256")
    .update(fs.readFileSync(join(recipes, name)))
    .digest("hex")
    .slice(0, 12);
}

function setUpPostgres() {
  const fromDebian = () => {
    const versions = fs.existsSync(DEBIAN_SERVERS) ? fs.readdirSync(DEBIAN_SERVERS) : [];
    for (const version of versions) addToPath(join(DEBIAN_SERVERS, version, "bin"), "first");
  };
  const create = ["create", "-y", "-p", CONDA_PREFIX, "-c", "conda-forge", "postgresql"];
  ensure(
    "PostgreSQL",
    () => spawnSync("initdb", ["--version"], { ...OWNER, cwd: tmpdir() }).status === 0,
    fromDebian,
    () =>
      addToPath(join(CONDA_PREFIX, process.platform === "win32" ? "Library" : "", "bin"), "first"),
    () => which("micromamba") && attempt("micromamba", create, DOWNLOAD),
    fromApt("postgresql"),
    fromDebian,
  );
}

function setUpNodePackages() {
  const stamp = join(recipes, "node_modules", `.installed-${hashOf("package-lock.json")}`);
  if (fs.existsSync(stamp)) return;
  const flags = ["--no-global", "--no-dry-run", "--ignore-scripts", "--no-audit", "--no-fund"];
  run("npm", ["ci", "--prefix", recipes, ...flags, "--loglevel=error"], DOWNLOAD);
  fs.writeFileSync(stamp, "");
}

function setUpPythonPackages() {
  const python = findPython();
  // The recipes for Node run without it.
  if (!python) return;
  const version = run(python, ["--version"], { capture: true }).split(" ")[1];
  const target = join(cache, `recipes-python-${version}-${hashOf("requirements.txt")}`);
  const stamp = join(target, "installed");
  if (!fs.existsSync(stamp)) {
    const requirements = join(recipes, "requirements.txt");
    run(python, ["-m", "pip", "install", "-q", "-U", "-t", target, "-r", requirements], DOWNLOAD);
    fs.writeFileSync(stamp, "");
  }
  process.env.PYTHONPATH = [target, process.env.PYTHONPATH].filter(Boolean).join(delimiter);
}

/** Installs what is missing, and puts it on this process's PATH and PYTHONPATH. */
export function setUpRecipes() {
  setUpNodePackages();
  setUpPythonPackages();
  if (!process.env.DATABASE_URL) setUpPostgres();
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/**
 * A new server in a temporary folder, on a loopback port, behind a random password.
 * @returns {Promise<{ createDatabase(): Promise<string>, stop(): Promise<void> }>}
 */
export async function startPostgres() {
  setUpPostgres();
  const programs = dirname(fs.realpathSync(which("initdb") ?? ""));
  const folder = fs.mkdtempSync(join(tmpdir(), "riprova-postgres-"));
  const [password, port] = [randomUUID(), await freePort()];
  fs.writeFileSync(join(folder, "password"), password);
  if (OWNER) fs.chownSync(folder, OWNER.uid, OWNER.gid);
  const login = {
    PGHOST: "127.0.0.1",
    PGPORT: `${port}`,
    PGUSER: "postgres",
    PGPASSWORD: password,
  };
  const options = { ...OWNER, cwd: folder, env: { ...process.env, ...login, LC_ALL: "C" } };
  /** @type {(name: string, ...args: string[]) => Promise<unknown>} */
  const call = (name, ...args) => promisify(execFile)(join(programs, name), args, options);

  const cluster = ["-U", "postgres", "-A", "password", "--pwfile", "password", "-E", "UTF8"];
  await call("initdb", "-D", "data", "--no-sync", ...cluster);
  const settings = ["listen_addresses=127.0.0.1", "unix_socket_directories=", "fsync=off"];
  const args = ["-D", "data", ...settings.flatMap((setting) => ["-c", setting])];
  const server = spawn(join(programs, "postgres"), args, { ...options, stdio: "ignore" });
  const exited = once(server, "exit");
  const stop = async () => {
    server.kill("SIGINT");
    await exited;
    fs.rmSync(folder, { recursive: true, force: true });
  };
  process.on("exit", () => server.kill("SIGQUIT"));
  while (!(await call("pg_isready").catch(() => false))) {
    if (server.exitCode !== null) throw new Error(`PostgreSQL did not start in ${folder}`);
    await sleep(100);
  }

  const createDatabase = async () => {
    const name = randomUUID();
    await call("createdb", name);
    return `postgresql://postgres:${password}@127.0.0.1:${port}/${name}`;
  };
  return { createDatabase, stop };
}
