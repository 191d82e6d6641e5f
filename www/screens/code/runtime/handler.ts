// Calls a request handler in the style that it was written in: returning its answer, or as in Express.

export type Callable = (...args: unknown[]) => unknown;

export function callHandler(
  handler: Callable,
  headers: Record<string, string>,
  rawBody: string,
): unknown {
  const request = incoming(headers, rawBody);
  if (handler.length < 2) return handler(request);
  return new Promise((answer, fail) => {
    const response = outgoing(answer);
    const next = (error: unknown): void => (error ? fail(error) : answer({ status: 404 }));
    // Having returned nothing, it may still answer from a callback.
    const returned = (value: unknown): unknown =>
      value !== undefined && value !== response && answer(value);
    Promise.resolve(handler(request, response, next)).then(returned, fail);
  });
}

/** Shaped as in Express, and also readable as a Fetch request. */
function incoming(headers: Record<string, string>, rawBody: string): object {
  const get = (name: string): string | undefined => headers[name.toLowerCase()];
  return {
    method: "POST",
    headers: Object.defineProperties(headers, {
      get: { value: (name: string) => get(name) ?? null },
      has: { value: (name: string) => get(name) !== undefined },
    }),
    body: JSON.parse(rawBody),
    rawBody,
    get,
    header: get,
    text: async () => rawBody,
    json: async () => JSON.parse(rawBody),
  };
}

/** The part of Express's and Node's response that decides a status and a body. */
function outgoing(answer: (value: object) => void): object {
  const status = (code: number): object => Object.assign(response, { statusCode: code });
  const send = (body?: unknown): object => {
    answer({ status: response.statusCode, body });
    return Object.assign(response, { headersSent: true });
  };
  const header = (): object => response;
  const response = {
    statusCode: 200,
    headersSent: false,
    ...{ status, code: status, writeHead: status },
    ...{ send, json: send, end: send },
    ...{ set: header, header, setHeader: header, type: header, location: header },
    sendStatus: (code: number): object => status(code) && send(),
  };
  return response;
}
