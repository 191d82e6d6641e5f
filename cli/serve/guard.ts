// Who may do what. Any website open in a browser can aim requests at 127.0.0.1, so listening
// only there does not keep strangers out.
import type { IncomingMessage } from "node:http";
import { isIP } from "node:net";
import { hostname } from "node:os";

export interface Caller {
  address: string;
  /** The request names this server, not a stranger's domain that resolves to it (DNS rebinding). */
  knowsOurName: boolean;
  /** `ours` is also any client that is not a web page. `local` is a learner's own page. */
  page: "ours" | "local" | "foreign";
  /** The request comes from the machine that runs the server. */
  isInstructor: boolean;
}

export function isLoopback(name: string): boolean {
  const isLoopbackV4 = isIP(name) === 4 && name.startsWith("127.");
  return isLoopbackV4 || name === "::1" || /(^|\.)localhost$/.test(name);
}

export function isWildcard(address: string): boolean {
  return address === "0.0.0.0" || address === "::";
}

/** `host` is what the server was told to listen on. */
export function identify(request: IncomingMessage, host: string): Caller {
  const address = plain(request.socket.remoteAddress);
  const ourOrigin = `http://${request.headers.host ?? ""}`.toLowerCase();
  const ourName = nameIn(ourOrigin);
  const { origin = ourOrigin } = request.headers;
  const pageName = nameIn(origin);

  const machineNames = [host, hostname().toLowerCase(), `${hostname().toLowerCase()}.local`];
  const isClassName = isIP(ourName) !== 0 || machineNames.includes(ourName);
  const isLocalPage = isLoopback(pageName) || isWildcard(pageName) || pageName === address;
  const isOwnAddress = !isWildcard(host) && address === plain(request.socket.localAddress);
  return {
    address,
    knowsOurName: isLoopback(ourName) || (!isLoopback(host) && isClassName),
    page: origin === ourOrigin ? "ours" : isLocalPage ? "local" : "foreign",
    isInstructor: address === "127.0.0.1" || address === "::1" || isOwnAddress,
  };
}

/** An IPv4 client of an IPv6 socket shows as `::ffff:192.0.2.1`. */
function plain(address = "unknown"): string {
  return address.replace(/^::ffff:/, "");
}

function nameIn(origin: string): string {
  return URL.parse(origin)?.hostname.replace(/^\[|\]$/g, "") ?? "";
}
