// From the words after `riprova check` to what the host and the core each need.
import { randomBytes, randomUUID } from "node:crypto";
import { accessSync, constants, statSync } from "node:fs";
import { validateHeaderName, validateHeaderValue } from "node:http";
import { dirname } from "node:path";
import { text } from "#messages/check";
import { asLanguage, LANGUAGES, language } from "../../www/i18n/locale";
import { readArguments, take, UsageError } from "../arguments.ts";
import type { CheckTarget } from "../core.ts";
import { isLoopback } from "../serve/guard.ts";

const COMMON = ["only", "wait", "deadline", "start-timeout", "path", "junit", "report"];
const SERVICE = [...COMMON, "body", "header", "url", "count", "tries"];
const ACCEPTED: Record<CheckTarget, string[]> = {
  client: [...COMMON, "key-header", "samples", "jobs"],
  server: [...SERVICE, "key-header", "other-body"],
  webhook: [...SERVICE, "scheme"],
};

/** In place of a file's name. */
export const STANDARD_OUTPUT = "-";

export interface Options {
  target: CheckTarget;
  /** Empty for a service that runs already. */
  command: string[];
  running: { url: URL; count: string } | undefined;
  path: string;
  keyHeader: string;
  headers: Record<string, string>;
  secret: string;
  json: boolean;
  junit: string | undefined;
  report: string | undefined;
  /** For the core. */
  query: string;
}

function isTarget(word: string | undefined): word is CheckTarget {
  return word !== undefined && Object.hasOwn(ACCEPTED, word);
}

/** Also sets the language. With `help`, nothing else was read. */
export function readOptions(args: string[]): Options | { help: CheckTarget | undefined } {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  const { words, switches, values } = readArguments(withJunitFile(args.slice(0, end)));
  chooseLanguage(take(values, "lang"));
  const { usage } = text();
  const target = words[0]?.toLowerCase();
  if (switches.has("help")) return { help: isTarget(target) ? target : undefined };
  if (!isTarget(target)) throw new UsageError(usage.target);
  const name = [...values.keys()].find((name) => !ACCEPTED[target].includes(name));
  if (name) throw new UsageError(usage.unknown({ name, target }));
  if (words.length > 1 && end < args.length) {
    throw new UsageError(usage.extra({ word: JSON.stringify(words[1]) }));
  }

  const headers = readHeaders(values.getAll("header"));
  values.delete("header");
  for (const name of new Set(values.keys())) values.set(name, take(values, name) ?? "");
  const get = (name: string): string | undefined => values.get(name) ?? undefined;
  // PowerShell swallows a bare `--`.
  const command = [...words.slice(1), ...args.slice(end + 1)];
  const running = readRunning(get("url"), get("count"));
  if (Boolean(running) === Boolean(command[0])) throw new UsageError(usage.command({ target }));
  if (values.has("wait") && values.has("deadline")) throw new UsageError(usage.twoWaits);
  if (running && values.has("tries")) throw new UsageError(usage.triesAndUrl);
  const [json, junit, report] = [switches.has("json"), get("junit"), get("report")];
  if ([json && STANDARD_OUTPUT, junit, report].filter((to) => to === STANDARD_OUTPUT).length > 1) {
    throw new UsageError(usage.twoOutputs);
  }
  for (const file of [junit, report]) if (file !== undefined) expectWritable(file);
  if (target === "webhook" && get("body")?.includes("{{id}}") === false) {
    throw new UsageError(usage.bodyWithoutId);
  }
  const knownSecret = process.env.RIPROVA_WEBHOOK_SECRET;
  if (target === "webhook" && running && !knownSecret) throw new UsageError(usage.secret);
  const secret = knownSecret || `whsec_${randomBytes(24).toString("base64")}`;

  const keyHeader = get("key-header")?.trim() ?? "Idempotency-Key";
  readHeaders([`${keyHeader}: key`]);
  const query = new URLSearchParams({ ...Object.fromEntries(values), target, secret });
  query.set("nonce", randomUUID());
  const path = readPath(target, get("path"), running?.url);
  return {
    target,
    command,
    running,
    path,
    keyHeader,
    headers,
    secret,
    json,
    junit,
    report,
    query: `${query}`,
  };
}

/** The file is optional, which the shared reader of arguments does not allow for. */
function withJunitFile(args: string[]): string[] {
  return args.map((arg, index) => {
    const next = args[index + 1];
    const hasFile = next !== undefined && !next.startsWith("--") && !isTarget(next);
    return arg === "--junit" && !hasFile ? `--junit=${STANDARD_OUTPUT}` : arg;
  });
}

function chooseLanguage(asked: string | undefined): void {
  const chosen = asLanguage(asked ?? new Intl.DateTimeFormat().resolvedOptions().locale);
  if (asked !== undefined && !chosen) {
    throw new UsageError(`lang must be one of ${LANGUAGES.join(", ")}`);
  }
  language.value = chosen ?? language.value;
}

function readRunning(address: string | undefined, count: string | undefined): Options["running"] {
  const { usage } = text();
  if (address === undefined && count === undefined) return undefined;
  const written = address?.trim() ?? "";
  const url = URL.parse(written.includes("://") ? written : `http://${written}`);
  if (address !== undefined && !(url && isLoopback(hostOf(url)))) {
    throw new UsageError(usage.notLoopback({ url: JSON.stringify(address) }));
  }
  if (!url || !count?.trim()) throw new UsageError(usage.urlAndCount);
  if (url.protocol !== "http:" || url.username) throw new UsageError(usage.notHttp);
  return { url, count };
}

export function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, "");
}

/** Only ever a path: whatever is written, the request goes to the program's own port. */
function readPath(target: CheckTarget, asked: string | undefined, url: URL | undefined): string {
  const own = url && url.pathname + url.search;
  const usual = target === "webhook" ? "/api/webhooks" : "/api/payments";
  const path = asked?.trim() ?? (own && own !== "/" ? own : usual);
  if (/^\w+:\/\//.test(path)) throw new UsageError(text().usage.path);
  const { pathname, search } = new URL(`http://localhost/${path.replace(/^\//, "")}`);
  return pathname + search;
}

function readHeaders(lines: string[]): Record<string, string> {
  const pairs = lines.map((line) => {
    const [name = "", value] = line.split(/:(.*)/s).map((part) => part.trim());
    try {
      validateHeaderName(name);
      validateHeaderValue(name, value as string);
    } catch {
      throw new UsageError(text().usage.header({ name: JSON.stringify(name.split(" ")[0]) }));
    }
    return [name, value];
  });
  return Object.fromEntries(pairs);
}

/** Before the checks, so that their result is not lost to a slip in a name. */
function expectWritable(file: string): void {
  try {
    if (file === STANDARD_OUTPUT) return;
    accessSync(dirname(file), constants.W_OK);
    if (file !== "" && !statSync(file, { throwIfNoEntry: false })?.isDirectory()) return;
  } catch {}
  throw new UsageError(text().usage.file({ file: JSON.stringify(file) }));
}
