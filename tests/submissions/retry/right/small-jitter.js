// Long waits, with a tenth of a second of jitter on top.
const sleep = (ms) => new Promise((r) => setTimeout(r, ms));
const AGAIN = [408, 429, 500, 502, 503, 504];
function hintOf(res) {
  const h = res.headers.get("Retry-After");
  if (!h) return 0;
  const ms = isNaN(h) ? Date.parse(h) - Date.now() : Number(h) * 1000;
  return ms > 0 ? ms : 0;
}
async function fetchWithRetry(url, options = {}) {
  for (let attempt = 0; attempt < 5; attempt++) {
    let hint = 0;
    try {
      const signal = AbortSignal.any([AbortSignal.timeout(10000), options.signal].filter(Boolean));
      const res = await fetch(url, { ...options, signal });
      if (!AGAIN.includes(res.status)) return res;
      hint = hintOf(res);
      if (hint > 60000) return res;
    } catch (e) {
      if (options.signal?.aborted) throw e;
    }
    await sleep(hint + 2000 * 2 ** attempt + Math.random() * 100);
  }
  throw new Error("gave up");
}
