// The paths that exist. No part of a request ever names a file.
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import { isRefusal, nowUs, type PracticeServer, readOwnFile, toQuery } from "../core.ts";
import { readJsonObject } from "./body.ts";
import { type Caller, identify } from "./guard.ts";
import { pay, publicCharge } from "./payments.ts";
import { type HttpProblem, httpProblem, PROBLEM_TYPE, sendJson, sendProblem } from "./problems.ts";

interface Exchange {
  caller: Caller;
  request: IncomingMessage;
  response: ServerResponse;
}

interface Route {
  methods: Partial<Record<string, (exchange: Exchange) => unknown>>;
  /** Learners and their own pages may post here. Elsewhere, only the instructor may. */
  isShared?: boolean;
}

function routes(practice: PracticeServer): Map<string, Route> {
  const html = readOwnFile("#page");
  const page: Route["methods"] = {
    GET: ({ response }) => response.setHeader("Content-Type", "text/html; charset=utf-8").end(html),
  };
  const payments: Route["methods"] = {
    POST: ({ caller, request, response }) => pay(practice, caller.address, request, response),
    OPTIONS: allowPayments,
  };
  const ledger: Route["methods"] = {
    GET({ response }) {
      const { charges, ...totals } = practice.ledger();
      sendJson(response, { ...totals, charges: charges.map(publicCharge) });
    },
  };
  const live: Route["methods"] = {
    GET: ({ caller, response }) =>
      sendJson(response, { ...practice.view(nowUs()), isInstructor: caller.isInstructor }),
  };
  const settings: Route["methods"] = {
    GET: ({ response }) => sendJson(response, practice.settings()),
    POST: (exchange) => configure(practice, exchange),
  };
  const reset: Route["methods"] = {
    POST({ response }) {
      practice.reset();
      response.writeHead(204).end();
    },
  };
  return new Map([
    ["", { methods: page }],
    ["/index.html", { methods: page }],
    ["/api/payments", { methods: payments, isShared: true }],
    ["/api/pagamenti", { methods: payments, isShared: true }],
    ["/api/ledger", { methods: ledger }],
    ["/api/live", { methods: live }],
    ["/api/settings", { methods: settings }],
    ["/api/reset", { methods: reset }],
  ]);
}

function allowPayments({ request, response }: Exchange): void {
  response.setHeader("Access-Control-Allow-Methods", "POST");
  const headers = request.headers["access-control-request-headers"] ?? "Idempotency-Key";
  response.setHeader("Access-Control-Allow-Headers", headers).writeHead(204).end();
}

async function configure(practice: PracticeServer, { request, response }: Exchange): Promise<void> {
  const refuse = (detail: string) => sendProblem(response, httpProblem("bad-settings", detail));
  const body = await readJsonObject(request);
  if (typeof body === "string" || Object.values(body).some((value) => typeof value === "object")) {
    return refuse('Send a JSON object such as {"lose-request": 0.5}.');
  }
  try {
    practice.configure(toQuery(body));
  } catch (error) {
    if (isRefusal(error)) return refuse(error.message);
    throw error;
  }
  sendJson(response, practice.settings());
}

async function dispatch(known: Map<string, Route>, exchange: Exchange): Promise<unknown> {
  const { caller, request, response } = exchange;
  const refuse = (code: HttpProblem) => sendProblem(response, httpProblem(code));
  if (!caller.knowsOurName) return refuse("unknown-host");

  const route = known.get((request.url ?? "").replace(/\?.*/, "").replace(/\/$/, ""));
  if (!route) return refuse("not-found");
  if (caller.page === "local" && route.isShared) {
    response.setHeader("Access-Control-Allow-Origin", request.headers.origin ?? "");
    response.setHeader("Access-Control-Expose-Headers", "Retry-After, Idempotent-Replayed");
  } else if (caller.page !== "ours") {
    return refuse("foreign-origin");
  }

  const method = request.method === "HEAD" ? "GET" : (request.method ?? "");
  const handle = route.methods[method];
  if (!handle) {
    response.setHeader("Allow", Object.keys(route.methods).join(", "));
    return refuse("wrong-method");
  }
  if (method !== "GET" && !route.isShared && !caller.isInstructor) return refuse("instructor-only");
  return handle(exchange);
}

/** For requests that Node could not parse, so that no response object exists. */
function refuseUnparsed(error: NodeJS.ErrnoException, socket: Duplex): void {
  const codes: Partial<Record<string, HttpProblem>> = {
    HPE_HEADER_OVERFLOW: "headers-too-large",
    ERR_HTTP_REQUEST_TIMEOUT: "too-slow",
  };
  if (!socket.writable) return void socket.destroy();
  const problem = httpProblem(codes[error.code ?? ""] ?? "malformed-http");
  const head = `HTTP/1.1 ${problem.status} ${problem.title}\r\nContent-Type: ${PROBLEM_TYPE}`;
  const answer = `${head}\r\nConnection: close\r\n\r\n${JSON.stringify(problem)}\n`;
  socket.end(answer, () => socket.destroy());
}

export function createHost(practice: PracticeServer, host: string): Server {
  const known = routes(practice);
  const server = createServer({ requestTimeout: 30_000 }, (request, response) => {
    response.setHeader("Cache-Control", "no-store").setHeader("X-Content-Type-Options", "nosniff");
    // When a reused connection drops, a browser silently sends the request again, even a POST.
    // That would hide the fault from the learner's code, so browsers get none to reuse.
    if (request.headers["user-agent"]?.startsWith("Mozilla/")) {
      response.setHeader("Connection", "close");
    }
    dispatch(known, { caller: identify(request, host), request, response }).catch((error) => {
      // A client that hangs up in the middle of its body is not our failure.
      if (request.errored) return;
      console.error(error);
      sendProblem(response, httpProblem("internal"));
    });
  });
  return server.on("clientError", refuseUnparsed);
}
