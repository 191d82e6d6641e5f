// Playwright drives only its own builds of Firefox and WebKit, so these tests speak WebDriver.

const PAGE = new URL("../../dist/index.html", import.meta.url);
export const WAIT_MS = 60_000;

export interface Browser {
  /** Opens a route of the built file (`#/herd?t=end`), or a whole URL, in a fresh document. */
  goto(link: string): Promise<void>;
  /** These four wait for the element to appear. */
  attribute(selector: string, name: string): Promise<string | null>;
  text(selector: string): Promise<string>;
  click(selector: string): Promise<void>;
  type(selector: string, text: string): Promise<void>;
  /** Runs a function in the page. It cannot see the test's variables: pass them as arguments. */
  evaluate<T, A extends unknown[]>(work: (...args: A) => T, ...args: A): Promise<Awaited<T>>;
  screenshot(): Promise<Buffer>;
}

async function command(url: string, method: string, body?: object) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(url, { method, headers, body: body && JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`WebDriver: ${value.error}: ${value.message}`);
  return value;
}

function drive(session: string): Browser {
  const get = (path: string) => command(`${session}/${path}`, "GET");
  const post = (path: string, body = {}) => command(`${session}/${path}`, "POST", body);
  const find = async (value: string) =>
    `element/${Object.values(await post("element", { using: "css selector", value }))[0]}`;
  return {
    async goto(link) {
      await post("url", { url: "about:blank" });
      await post("url", { url: new URL(link, PAGE).href });
    },
    attribute: async (selector, name) => get(`${await find(selector)}/attribute/${name}`),
    text: async (selector) => get(`${await find(selector)}/text`),
    click: async (selector) => post(`${await find(selector)}/click`),
    type: async (selector, text) => post(`${await find(selector)}/value`, { text }),
    evaluate: (work, ...args) =>
      post("execute/sync", { script: `return (${work})(...arguments)`, args }),
    screenshot: async () => Buffer.from(await get("screenshot"), "base64"),
  };
}

/** Opens a browser through the driver at `address`, and closes it whatever `test` does. */
export async function withSession<T>(
  address: string,
  capabilities: object,
  test: (browser: Browser) => Promise<T>,
): Promise<T> {
  const alwaysMatch = { timeouts: { implicit: WAIT_MS, script: WAIT_MS }, ...capabilities };
  const sessions = `http://${address}/session`;
  const { sessionId } = await command(sessions, "POST", { capabilities: { alwaysMatch } });
  try {
    return await test(drive(`${sessions}/${sessionId}`));
  } finally {
    await command(`${sessions}/${sessionId}`, "DELETE");
  }
}
