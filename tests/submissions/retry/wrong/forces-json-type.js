// Its default header overrides the caller's.
async function fetchWithRetry(url, options = {}) {
  const headers = new Headers(options.headers);
  headers.set("Content-Type", "application/json");
  for (let n = 1; ; n++) {
    const signal = AbortSignal.any([AbortSignal.timeout(5000), options.signal].filter(Boolean));
    const res = await fetch(url, { ...options, headers, signal }).catch((error) => {
      if (n === 4 || options.signal?.aborted) throw error;
    });
    if (res && (![408, 429, 500, 502, 503, 504].includes(res.status) || n === 4)) return res;
    const header = res?.headers.get("retry-after");
    const hint = Math.max(0, header * 1000 || Date.parse(header) - Date.now() || 0);
    if (hint > 30_000) return res;
    await new Promise((go) => setTimeout(go, hint + Math.random() * 400 * 2 ** n));
  }
}
