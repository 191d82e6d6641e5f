// POST /api/payments. The core decides; this reads the request and acts the decision out.
import { isUtf8 } from "node:buffer";
import type { IncomingMessage, ServerResponse } from "node:http";
import { setTimeout } from "node:timers/promises";
import { type Complaint, nowUs, type PracticeCharge, type PracticeServer } from "../core.ts";
import { type JsonObject, readJsonObject } from "./body.ts";
import { rejectionProblem, sendJson, sendProblem } from "./problems.ts";

export async function pay(
  practice: PracticeServer,
  client: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const body = await readJsonObject(request);
  const [key, otherKey] = new Set(request.headersDistinct["idempotency-key"]);
  const { euros, rest } = split(typeof body === "string" ? {} : body);
  const unreadable: Complaint | undefined =
    otherKey !== undefined ? "malformed-key" : typeof body === "string" ? body : undefined;

  const ticket = practice.receive(client, key && asUtf8(key), euros, rest, unreadable, nowUs());
  const { chargeUs } = ticket;
  if (chargeUs) {
    const abandon = () => practice.abandon(ticket, nowUs());
    response.once("close", abandon);
    await setTimeout(chargeUs / 1000);
    response.off("close", abandon);
  }
  const reply = practice.finish(ticket, nowUs());

  if (reply.dropped) return void response.destroy();
  if (reply.retryAfterS !== null) response.setHeader("Retry-After", reply.retryAfterS);
  if (reply.replayed) response.setHeader("Idempotent-Replayed", "true");
  if (reply.receipt) sendJson(response, publicCharge(reply.receipt), reply.status);
  if (reply.rejection) sendProblem(response, rejectionProblem(reply.rejection, reply.status));
}

/** The amount under either of its names, or NaN, and the rest of the body. */
function split({ importo, amount = importo, ...rest }: JsonObject): {
  euros: number;
  rest: string;
} {
  const isClear = typeof amount === "number" && (importo === undefined || importo === amount);
  return { euros: isClear ? amount : Number.NaN, rest: JSON.stringify(rest) };
}

/** Node reads headers as Latin-1, and a terminal writes UTF-8. Other bytes stay as they are. */
function asUtf8(header: string): string {
  const bytes = Buffer.from(header, "latin1");
  return isUtf8(bytes) ? bytes.toString() : header;
}

export function publicCharge({ atUs, ...charge }: PracticeCharge): object {
  return { ...charge, at: new Date(atUs / 1000).toISOString() };
}
