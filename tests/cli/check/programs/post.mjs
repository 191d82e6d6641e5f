import { request } from "node:http";
import { text } from "node:stream/consumers";

/** Not `fetch`, which takes several times the processor to start. A failure gives `undefined`. */
export function post(url, { body, ...options }) {
  return new Promise((resolve, reject) => {
    request(url, { method: "POST", ...options }, resolve)
      .on("error", reject)
      .end(body);
  })
    .then(read)
    .catch(() => undefined);
}

async function read(response) {
  const { statusCode: status, headers } = response;
  return { status, ok: status < 300, headers, body: await text(response) };
}
