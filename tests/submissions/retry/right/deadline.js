// A deadline instead of a count, cloned requests, jitter from crypto, and the parsed body returned.
const pause = (ms) => new Promise((go) => setTimeout(go, ms));
function hinted(response) {
  const header = response?.headers.get("retry-after") ?? "";
  return (/^\d+$/.test(header) ? header * 1000 : Math.max(0, Date.parse(header) - Date.now())) || 0;
}
module.exports = {
  async fetchWithRetry(url, init) {
    const deadline = performance.now() + 15_000;
    const request = new Request(url, init);
    for (let ceiling = 400; ; ceiling *= 2) {
      const signal = AbortSignal.any([request.signal, AbortSignal.timeout(3000)]);
      const response = await globalThis.fetch(request.clone(), { signal }).catch(() => null);
      request.signal.throwIfAborted();
      if (response?.ok) return response.status === 204 ? null : response.json();
      await response?.body?.cancel();
      if (response && ![408, 429, 500, 502, 503, 504].includes(response.status)) {
        throw new TypeError("HTTP " + response.status);
      }
      const left = deadline - performance.now();
      if (left <= hinted(response)) throw new Error("deadline");
      const [roll] = crypto.getRandomValues(new Uint32Array(1));
      await pause(Math.min(left, hinted(response) + ceiling / 2 + (roll % (ceiling / 2))));
    }
  },
};
