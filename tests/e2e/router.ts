// A school's network, on loopback: a name that browsers do not trust, and one address for everyone.
import { once } from "node:events";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { pipeline } from "node:stream";

export const CLASS_NAME = "--host-resolver-rules=MAP class.test 127.0.0.1";

/** The server sees the browser as a second machine, which on Linux can be 127.0.0.2. */
export async function startRouter(serverUrl: string) {
  let isUp = true;
  const pushed: string[] = [];
  const router = createServer((incoming, outgoing) => {
    if (!isUp) return void outgoing.destroy();
    const { host, origin, ...headers } = incoming.headers;
    const options = { method: incoming.method, headers, localAddress: "127.0.0.2" };
    const sent = request(new URL(incoming.url ?? "", serverUrl), options, (reply) => {
      if (incoming.url?.startsWith("/api/")) reply.on("data", (data) => pushed.push(String(data)));
      pipeline(reply, outgoing.writeHead(reply.statusCode ?? 500, reply.headers), () => {});
    });
    incoming.pipe(sent).on("error", () => outgoing.destroy());
    outgoing.on("close", () => sent.destroy());
  }).listen(0, "127.0.0.1");
  await once(router, "listening");
  return {
    url: `http://class.test:${(router.address() as AddressInfo).port}/`,
    /** All that the API has sent to the class. */
    pushed,
    setUp(up: boolean) {
      isUp = up;
      if (!up) router.closeAllConnections();
    },
    stop: () => router.close().closeAllConnections(),
  };
}
