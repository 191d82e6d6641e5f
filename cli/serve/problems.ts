// Every error that the server sends, as RFC 9457 problem details.
import { type ServerResponse, STATUS_CODES } from "node:http";
import type { Complaint } from "../core.ts";

/** The core chooses these and their status. */
const REJECTIONS: Record<Complaint, string> = {
  "malformed-json": 'The body must be a JSON object, such as {"amount": 100}.',
  "bad-amount":
    'Send one "amount" (or "importo"): a JSON number from 0.01 to 1000000, with at most two decimals.',
  "body-too-large": "The body must be at most 16 KiB.",
  "malformed-key": 'Send one Idempotency-Key that is not empty, either bare or as "quoted text".',
  "key-too-long": "The Idempotency-Key must be at most 255 bytes.",
  "key-in-flight": "A request with this key is still running. Wait, then send it again unchanged.",
  "payload-mismatch": "This key was used with another payload. A new payment needs a new key.",
  "rate-limited": "Too many requests (a deliberate fault). This request charged nothing.",
  unavailable: "The service is unavailable (a deliberate fault). This request charged nothing.",
  full: "You have used up your share of the server, which never forgets a live key to make room. Stop any loop, then start over in the Live tab. If others share your address, pay at the URL shown there.",
  reset: "The server was reset while this charge ran. Nothing was charged.",
};

const HTTP_PROBLEMS = {
  "bad-settings": [400, "These settings are not valid."],
  "malformed-http": [400, "This is not a valid HTTP/1.1 request."],
  "unknown-host": [403, "Use the address that the server printed when it started."],
  "foreign-origin": [
    403,
    "This page may not call here. Pages served from http://localhost (not opened as files) may send payments.",
  ],
  "instructor-only": [403, "Settings and reset work only from the machine that runs the server."],
  "not-found": [404, "There is nothing here. Try POST /api/payments or GET /api/ledger."],
  "wrong-method": [405, "See the Allow header for the methods that work here."],
  "too-slow": [408, "The request did not arrive in time."],
  "headers-too-large": [431, "Headers must be at most 16 KiB, and an Idempotency-Key 255 bytes."],
  internal: [500, "The server has a bug, and has printed the details."],

  "room-closed": [503, "The instructor has not opened the room."],
  "wrong-room-key": [
    403,
    "Only the link that `riprova room` printed steers the room, on its machine.",
  ],
  malformed: [400, "The room cannot read this request."],
  stranger: [403, "This token has not joined the room."],
  "moved-on": [409, "That question, vote or run is over."],
  "too-fast": [429, "This phone has sent too many requests."],
  "no-seat": [507, "The room is full."],
  down: [503, "The server is down or busy (a deliberate fault). This request charged nothing."],
} as const;

export type HttpProblem = keyof typeof HTTP_PROBLEMS;

export const PROBLEM_TYPE = "application/problem+json";

interface ProblemDetails {
  type: "about:blank";
  title: string | undefined;
  status: number;
  detail: string;
  code: Complaint | HttpProblem;
}

function details(code: ProblemDetails["code"], status: number, detail: string): ProblemDetails {
  return { type: "about:blank", title: STATUS_CODES[status], status, detail, code };
}

export function rejectionProblem(
  code: Complaint,
  status: number,
  flaw: string | null,
): ProblemDetails {
  return details(code, status, flaw ? `${flaw} ${REJECTIONS[code]}` : REJECTIONS[code]);
}

export function httpProblem(code: HttpProblem, detail?: string): ProblemDetails {
  const [status, usualDetail] = HTTP_PROBLEMS[code];
  return details(code, status, detail ?? usualDetail);
}

export function sendJson(
  response: ServerResponse,
  body: object,
  status = 200,
  type = "application/json",
): void {
  response.statusCode = status;
  response.setHeader("Content-Type", type).end(`${JSON.stringify(body)}\n`);
}

export function sendProblem(response: ServerResponse, problem: ProblemDetails): void {
  sendJson(response, problem, problem.status, PROBLEM_TYPE);
}
