// Puts its own signal into the caller's options, which the caller goes on to use again.
async function fetchWithRetry(url, options = {}) {
  const cancel = options.signal;
  for (let n = 1; ; n++) {
    options.signal = AbortSignal.any([AbortSignal.timeout(5000), cancel].filter(Boolean));
    const res = await fetch(url, options).catch((error) => {
      if (n === 4 || cancel?.aborted) throw error;
    });
    if (res && (![408, 429, 500, 502, 503, 504].includes(res.status) || n === 4)) return res;
    const header = res?.headers.get("retry-after");
    const hint = Math.max(0, header * 1000 || Date.parse(header) - Date.now() || 0);
    if (hint > 30_000) return res;
    await new Promise((go) => setTimeout(go, hint + Math.random() * 400 * 2 ** n));
  }
}
