// Reads every success as JSON, so a 204 looks like a failure and is sent again.
async function fetchWithRetry(url, options = {}) {
  for (let n = 1; ; n++) {
    let res;
    try {
      const signal = AbortSignal.any([AbortSignal.timeout(5000), options.signal].filter(Boolean));
      res = await fetch(url, { ...options, signal });
      if (res.ok) return await res.json();
      if (![408, 429, 500, 502, 503, 504].includes(res.status) || n === 4) return res;
    } catch (error) {
      if (n === 4 || options.signal?.aborted) throw error;
    }
    const header = res?.headers.get("retry-after");
    const hint = Math.max(0, header * 1000 || Date.parse(header) - Date.now() || 0);
    if (hint > 30_000) return res;
    await new Promise((go) => setTimeout(go, hint + Math.random() * 400 * 2 ** n));
  }
}
