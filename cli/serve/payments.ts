// POST /api/payments. The core decides; this reads the request and acts the decision out.
import { isUtf8 } from "node:buffer";
import type { IncomingMessage, ServerResponse } from "node:http";
import { setTimeout } from "node:timers/promises";
import {
  type Complaint,
  nowUs,
  PracticeCaller,
  type PracticeCharge,
  type PracticeReply,
  type PracticeServer,
} from "../core.ts";
import { readBody } from "./body.ts";
import type { Caller } from "./guard.ts";
import { rejectionProblem, sendJson, sendProblem } from "./problems.ts";

export interface Exchange {
  caller: Caller;
  query: URLSearchParams;
  request: IncomingMessage;
  response: ServerResponse;
}

export class Payments {
  readonly #practice: PracticeServer;
  /** The timers of the running charges. */
  readonly #running = new Set<AbortController>();
  /** Tells an open page that the server has been reset, or started again. */
  resetAtUs: number = nowUs();

  constructor(practice: PracticeServer) {
    this.#practice = practice;
  }

  /** Running charges are answered at once, since they will charge nothing. */
  reset(): void {
    this.#practice.reset();
    this.resetAtUs = nowUs();
    for (const timer of this.#running) timer.abort();
  }

  async pay({ caller, query, request, response }: Exchange): Promise<void> {
    const body = await readBody(request);
    const [key, otherKey] = new Set(request.headersDistinct["idempotency-key"]);
    const unreadable: Complaint | undefined =
      otherKey !== undefined ? "malformed-key" : body ? undefined : "body-too-large";
    // The Pay button and a learner's own page come from one browser, but are different clients.
    const isOurButton = caller.page === "ours" && request.headers.origin !== undefined;

    const ticket = this.#practice.receive(
      new PracticeCaller(caller.address, query.get("learner") ?? ""),
      isOurButton ? "Riprova" : (request.headers["user-agent"] ?? ""),
      key && asUtf8(key),
      body ?? new Uint8Array(),
      unreadable,
      nowUs(),
    );
    const { chargeUs } = ticket;
    if (chargeUs) {
      const abandon = () => this.#practice.abandon(ticket, nowUs());
      const timer = new AbortController();
      response.once("close", abandon);
      this.#running.add(timer);
      await setTimeout(chargeUs / 1000, undefined, { signal: timer.signal }).catch(() => {});
      this.#running.delete(timer);
      response.off("close", abandon);
    }
    sendReply(response, this.#practice.finish(ticket, nowUs()));
  }
}

export function sendReply(response: ServerResponse, reply: PracticeReply): void {
  if (reply.dropped) return void response.destroy();
  if (reply.retryAfterS !== null) response.setHeader("Retry-After", reply.retryAfterS);
  if (reply.replayed) response.setHeader("Idempotent-Replayed", "true");
  if (reply.receipt) sendJson(response, publicCharge(reply.receipt), reply.status);
  if (reply.rejection) {
    sendProblem(response, rejectionProblem(reply.rejection, reply.status, reply.flaw));
  }
}

/** Node reads headers as Latin-1, and a terminal writes UTF-8. Other bytes stay as they are. */
function asUtf8(header: string): string {
  const bytes = Buffer.from(header, "latin1");
  return isUtf8(bytes) ? bytes.toString() : header;
}

export function publicCharge({ atUs, ...charge }: PracticeCharge): object {
  return { ...charge, at: new Date(atUs / 1000).toISOString() };
}
