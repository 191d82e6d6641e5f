import type { IncomingMessage } from "node:http";

const BODY_BYTES_MAX = 16 * 1024;
/** A client that is still sending may never read our answer, so we let it finish, within reason. */
const DRAINED_BYTES_MAX = 32 * 1024 * 1024;

/** Nothing, if it is too large. Content-Type is ignored, because `curl -d` labels JSON as a form. */
export async function readBody(request: IncomingMessage): Promise<Buffer | undefined> {
  if (Number(request.headers["content-length"]) > DRAINED_BYTES_MAX) return undefined;
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    bytes += chunk.length;
    if (bytes <= BODY_BYTES_MAX) chunks.push(chunk);
    if (bytes > DRAINED_BYTES_MAX) break;
  }
  return bytes > BODY_BYTES_MAX ? undefined : Buffer.concat(chunks);
}
