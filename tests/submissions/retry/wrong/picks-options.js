// Copies the options that it knows of, and so drops the caller's credentials.
async function fetchWithRetry(url, { method, headers, body, signal: cancel } = {}) {
  for (let n = 1; ; n++) {
    const signal = AbortSignal.any([AbortSignal.timeout(5000), cancel].filter(Boolean));
    const res = await fetch(url, { method, headers, body, signal }).catch((error) => {
      if (n === 4 || cancel?.aborted) throw error;
    });
    if (res && (![408, 429, 500, 502, 503, 504].includes(res.status) || n === 4)) return res;
    const header = res?.headers.get("retry-after");
    const hint = Math.max(0, header * 1000 || Date.parse(header) - Date.now() || 0);
    if (hint > 30_000) return res;
    await new Promise((go) => setTimeout(go, hint + Math.random() * 400 * 2 ** n));
  }
}
