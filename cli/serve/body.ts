import type { IncomingMessage } from "node:http";

const BODY_BYTES_MAX = 16 * 1024;
/** A client that is still sending may never read our answer, so we let it finish, within reason. */
const DRAINED_BYTES_MAX = 32 * 1024 * 1024;
const DEPTH_MAX = 64;

export type JsonObject = Record<string, unknown>;

function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Ignores Content-Type, because `curl -d` labels JSON as a form. */
export async function readJsonObject(
  request: IncomingMessage,
): Promise<JsonObject | "body-too-large" | "malformed-json"> {
  if (Number(request.headers["content-length"]) > DRAINED_BYTES_MAX) return "body-too-large";
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    bytes += chunk.length;
    if (bytes <= BODY_BYTES_MAX) chunks.push(chunk);
    if (bytes > DRAINED_BYTES_MAX) break;
  }
  if (bytes > BODY_BYTES_MAX) return "body-too-large";
  try {
    const body = sorted(JSON.parse(new TextDecoder().decode(Buffer.concat(chunks))), DEPTH_MAX);
    return isObject(body) ? body : "malformed-json";
  } catch {
    return "malformed-json";
  }
}

/** A retry may list the same fields in another order, and is still the same payload. */
function sorted(value: unknown, depthLeft: number): unknown {
  if (depthLeft === 0) throw new RangeError("nested too deeply");
  if (Array.isArray(value)) return value.map((item) => sorted(item, depthLeft - 1));
  if (!isObject(value)) return value;
  const names = Object.keys(value).sort();
  return Object.fromEntries(names.map((name) => [name, sorted(value[name], depthLeft - 1)]));
}
