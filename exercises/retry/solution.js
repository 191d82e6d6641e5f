const sleep = (ms) => new Promise((r) => setTimeout(r, ms));
const RETRY = [408, 429, 500, 502, 503, 504];

// For requests that are safe to repeat: a GET, or a key.
async function fetchWithRetry(url, options = {}) {
  for (let attempt = 1; ; attempt++) {
    const last = attempt === 5;
    let hint = 0;
    try {
      const res = await attemptOnce(url, options);
      if (last || !RETRY.includes(res.status)) return res;
      hint = retryAfterMs(res);
      // Too long to wait, and coming back early is worse.
      if (hint > 60_000) return res;
    } catch (error) {
      if (last || options.signal?.aborted) throw error;
    }
    // Full jitter: anywhere under a ceiling that doubles.
    await sleep(hint + Math.random() * 300 * 2 ** attempt);
  }
}

// A new timeout each time, and the caller can still cancel.
function attemptOnce(url, options) {
  const signals = [AbortSignal.timeout(5000)];
  if (options.signal) signals.push(options.signal);
  const signal = AbortSignal.any(signals);
  return fetch(url, { ...options, signal });
}

// The header holds whole seconds, or a date.
function retryAfterMs(res) {
  const value = res.headers.get("Retry-After") ?? "";
  if (/^\d+$/.test(value)) return value * 1000;
  return Math.max(0, Date.parse(value) - Date.now() || 0);
}
