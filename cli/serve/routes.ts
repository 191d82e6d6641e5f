// The paths that exist. No part of a request ever names a file.
import { createServer, type Server } from "node:http";
import type { Duplex } from "node:stream";
import {
  isRefusal,
  nowUs,
  PracticeCaller,
  type PracticeServer,
  readOwnFile,
  toQuery,
} from "../core.ts";
import { readBody } from "./body.ts";
import { identify } from "./guard.ts";
import { type Exchange, Payments, publicCharge } from "./payments.ts";
import { type HttpProblem, httpProblem, PROBLEM_TYPE, sendJson, sendProblem } from "./problems.ts";

export interface Route {
  methods: Partial<Record<string, (exchange: Exchange) => unknown>>;
  /** Who may post here beside the instructor: learners, or also pages that they have written. */
  openTo?: "learners" | "their-pages";
}

function routes(practice: PracticeServer): Map<string, Route> {
  const desk = new Payments(practice);
  const html = readOwnFile("#page");
  const page: Route["methods"] = {
    GET: ({ response }) => response.setHeader("Content-Type", "text/html; charset=utf-8").end(html),
  };
  const payments: Route["methods"] = {
    POST: (exchange) => desk.pay(exchange),
    OPTIONS: allowPayments,
  };
  const ledger: Route["methods"] = {
    GET({ response }) {
      const { charges, ...totals } = practice.ledger();
      sendJson(response, { ...totals, charges: charges.map(publicCharge) });
    },
  };
  const live: Route["methods"] = {
    GET(exchange) {
      const { caller, query, response } = exchange;
      const scope = query.get("scope") ?? (caller.isInstructor ? "everyone" : "mine");
      const view = practice.watch(viewer(exchange), scope === "mine", nowUs());
      sendJson(response, { ...view, isInstructor: caller.isInstructor, resetAtUs: desk.resetAtUs });
    },
  };
  const startOver: Route["methods"] = {
    POST(exchange) {
      practice.startOver(viewer(exchange), nowUs());
      exchange.response.writeHead(204).end();
    },
  };
  const settings: Route["methods"] = {
    GET: ({ response }) => sendJson(response, practice.settings()),
    POST: (exchange) => configure(practice, exchange),
  };
  const reset: Route["methods"] = {
    POST({ response }) {
      desk.reset();
      response.writeHead(204).end();
    },
  };
  return new Map([
    ["", { methods: page }],
    ["/index.html", { methods: page }],
    ["/api/payments", { methods: payments, openTo: "their-pages" }],
    ["/api/pagamenti", { methods: payments, openTo: "their-pages" }],
    ["/api/ledger", { methods: ledger }],
    ["/api/live", { methods: live }],
    ["/api/start-over", { methods: startOver, openTo: "learners" }],
    ["/api/settings", { methods: settings }],
    ["/api/reset", { methods: reset }],
  ]);
}

/** The server's own machine needs no name, which keeps the URL plain for whoever works alone. */
function viewer({ caller, query }: Exchange): PracticeCaller {
  const learner = caller.isInstructor ? "" : (query.get("learner") ?? "");
  return new PracticeCaller(caller.address, learner);
}

function allowPayments({ request, response }: Exchange): void {
  response.setHeader("Access-Control-Allow-Methods", "POST");
  const headers = request.headers["access-control-request-headers"] ?? "Idempotency-Key";
  response.setHeader("Access-Control-Allow-Headers", headers).writeHead(204).end();
}

async function configure(practice: PracticeServer, { request, response }: Exchange): Promise<void> {
  const refuse = (detail: string) => sendProblem(response, httpProblem("bad-settings", detail));
  const advice = 'Send a JSON object such as {"lose-request": 0.5}.';
  const body = new TextDecoder().decode(await readBody(request));
  try {
    const changes: unknown = JSON.parse(body);
    if (!isFlatObject(changes)) return refuse(advice);
    practice.configure(toQuery(changes));
  } catch (error) {
    if (error instanceof SyntaxError) return refuse(`${error.message}. ${advice}`);
    if (isRefusal(error)) return refuse(error.message);
    throw error;
  }
  sendJson(response, practice.settings());
}

function isFlatObject(value: unknown): value is object {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return false;
  return Object.values(value).every((field) => typeof field !== "object");
}

async function dispatch(known: Map<string, Route>, exchange: Exchange): Promise<unknown> {
  const { caller, request, response } = exchange;
  const refuse = (code: HttpProblem) => sendProblem(response, httpProblem(code));
  if (!caller.knowsOurName) return refuse("unknown-host");

  const route = known.get((request.url ?? "").replace(/\?.*/, "").replace(/\/$/, ""));
  if (!route) return refuse("not-found");
  if (caller.page === "local" && route.openTo === "their-pages") {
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
  if (method !== "GET" && !route.openTo && !caller.isInstructor) return refuse("instructor-only");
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

export function createHost(
  practice: PracticeServer,
  host: string,
  more: Record<string, Route> = {},
): Server {
  const known = new Map([...routes(practice), ...Object.entries(more)]);
  const server = createServer({ requestTimeout: 30_000 }, (request, response) => {
    response.setHeader("Cache-Control", "no-store").setHeader("X-Content-Type-Options", "nosniff");
    // When a reused connection drops, a browser silently sends the request again, even a POST.
    // That would hide the fault from the learner's code, so browsers get none to reuse.
    if (request.headers["user-agent"]?.startsWith("Mozilla/")) {
      response.setHeader("Connection", "close");
    }
    const query = new URLSearchParams(/\?.*/.exec(request.url ?? "")?.[0]);
    dispatch(known, { caller: identify(request, host), query, request, response }).catch(
      (error) => {
        // A client that hangs up in the middle of its body is not our failure.
        if (request.errored) return;
        console.error(error);
        sendProblem(response, httpProblem("internal"));
      },
    );
  });
  return server.on("clientError", refuseUnparsed);
}
