// Lists the statuses that it will not retry, and forgets the rarer ones.
const FINAL = new Set([400, 401, 402, 403, 404, 422, 501, 505]);
async function fetchWithRetry(url, options = {}) {
  for (let n = 1; ; n++) {
    const signal = AbortSignal.any([AbortSignal.timeout(5000), options.signal].filter(Boolean));
    const res = await fetch(url, { ...options, signal }).catch((error) => {
      if (n === 4 || options.signal?.aborted) throw error;
    });
    if (res && (res.ok || FINAL.has(res.status) || n === 4)) return res;
    const header = res?.headers.get("retry-after");
    const hint = Math.max(0, header * 1000 || Date.parse(header) - Date.now() || 0);
    if (hint > 30_000) return res;
    await new Promise((go) => setTimeout(go, hint + Math.random() * 400 * 2 ** n));
  }
}
