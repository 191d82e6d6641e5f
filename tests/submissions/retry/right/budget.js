// A class with a retry budget that a timer refills, a header of its own, and a trial in `main`.
class HttpError extends Error {}

class Client {
  #tokens = 20;
  constructor() {
    setInterval(() => (this.#tokens = Math.min(20, this.#tokens + 1)), 1000);
  }
  async send(url, { signal, headers, ...init } = {}) {
    let attempt = 0;
    do {
      const sent = new Headers(headers);
      sent.set("X-Attempt", ++attempt);
      let wait = 250 * 2 ** attempt * (0.8 + 0.4 * Math.random());
      try {
        const signals = [signal, AbortSignal.timeout(4000)].filter(Boolean);
        const response = await fetch(url, { ...init, headers: sent, signal: AbortSignal.any(signals) });
        switch (response.status) {
          case 429:
          case 503:
            wait += this.#asked(response);
            break;
          case 408: case 500: case 502: case 504:
            break;
          default:
            return response;
        }
      } catch (error) {
        if (error.name === "AbortError") throw error;
      }
      if (wait > 60_000) break;
      await new Promise((resolve) => setTimeout(resolve, wait));
    } while (attempt < 4 && this.#tokens-- > 0);
    throw new HttpError(`Gave up after ${attempt} attempts`);
  }
  #asked({ headers }) {
    const text = headers.get("retry-after");
    const seconds = Number(text);
    return Math.max(0, Number.isNaN(seconds) ? Date.parse(text) - Date.now() || 0 : seconds * 1000);
  }
}
const client = new Client();
const mine = client.send.bind(client);
export { mine as fetchWithRetry };

async function main() {
  await new Promise((resolve) => setTimeout(resolve, 5));
  console.log(await (await mine("https://example.com/")).json());
}
main();
