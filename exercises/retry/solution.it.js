const sleep = (ms) => new Promise((r) => setTimeout(r, ms));
const RETRY = [408, 429, 500, 502, 503, 504];

// Per richieste ripetibili: un GET, o con una chiave.
async function fetchConRetry(url, options = {}) {
  for (let attempt = 1; ; attempt++) {
    const last = attempt === 5;
    let hint = 0;
    try {
      const res = await attemptOnce(url, options);
      if (last || !RETRY.includes(res.status)) return res;
      hint = retryAfterMs(res);
      // Troppo da aspettare, e tornare prima è peggio.
      if (hint > 60_000) return res;
    } catch (error) {
      if (last || options.signal?.aborted) throw error;
    }
    // Full jitter: a caso, sotto un tetto che raddoppia.
    await sleep(hint + Math.random() * 300 * 2 ** attempt);
  }
}

// Un timeout nuovo ogni volta. Il chiamante può annullare.
function attemptOnce(url, options) {
  const signals = [AbortSignal.timeout(5000)];
  if (options.signal) signals.push(options.signal);
  const signal = AbortSignal.any(signals);
  return fetch(url, { ...options, signal });
}

// L'header contiene secondi interi, oppure una data.
function retryAfterMs(res) {
  const value = res.headers.get("Retry-After") ?? "";
  if (/^\d+$/.test(value)) return value * 1000;
  return Math.max(0, Date.parse(value) - Date.now() || 0);
}
