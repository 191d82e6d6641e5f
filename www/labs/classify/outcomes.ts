// The outcomes on the board. Any other status can be typed.
import type { Settings } from "../../lab-kit/page";

export const STATUS_NAMES: Record<number, string> = {
  200: "OK",
  304: "Not Modified",
  400: "Bad Request",
  401: "Unauthorized",
  403: "Forbidden",
  404: "Not Found",
  408: "Request Timeout",
  409: "Conflict",
  410: "Gone",
  413: "Content Too Large",
  421: "Misdirected Request",
  422: "Unprocessable Content",
  425: "Too Early",
  429: "Too Many Requests",
  500: "Internal Server Error",
  501: "Not Implemented",
  502: "Bad Gateway",
  503: "Service Unavailable",
  504: "Gateway Timeout",
  505: "Version Not Supported",
};

const HINT_MATTERS = 413;

export const OUTCOMES: Settings[] = [
  ...["timeout", "network-error", "cancelled"].map((outcome) => ({ outcome })),
  ...Object.keys(STATUS_NAMES)
    .map(Number)
    .flatMap((status) =>
      (status === HINT_MATTERS ? ["off", "on"] : ["off"]).map((hint) => ({
        outcome: "status",
        status,
        "retry-after": hint,
      })),
    ),
];

function anyOf<T>(items: T[]): T {
  return items[Math.floor(Math.random() * items.length)] as T;
}

/** Leans towards POST, where the answer takes most thought. */
export function drawQuestion(): Settings {
  return {
    method: anyOf(["GET", "PUT", "DELETE", "PATCH", "POST", "POST", "POST"]),
    key: anyOf(["off", "off", "on"]),
    ...anyOf(OUTCOMES.filter(({ status }) => status !== 200)),
  };
}
