// Timeout and retry are layers around fetch, with no async function.
const withTimeout = (next) => (url, init) => {
  const controller = new AbortController(), timer = setTimeout(() => controller.abort(), 4000);
  const signal = init.signal ? AbortSignal.any([init.signal, controller.signal]) : controller.signal;
  return next(url, { ...init, signal }).finally(() => clearTimeout(timer));
};
const hintOf = (res) => [res?.headers.get("retry-after")].map((h) => Math.max(0, h * 1000 || Date.parse(h) - Date.now() || 0))[0];
const withRetry = (next) => function again(url, init = {}, n = 0) {
  const later = (res) => new Promise((go) => setTimeout(go, hintOf(res) + 250 * 2 ** n * (1 + Math.random()))).then(() => again(url, init, n + 1));
  return next(url, init).then(
    (res) => (n < 3 && [408, 429, 500, 502, 503, 504].includes(res.status) && hintOf(res) <= 60_000 ? later(res) : res),
    (error) => (n < 3 && !init.signal?.aborted ? later() : Promise.reject(error)),
  );
};
const fetchWithRetry = [withTimeout, withRetry].reduce((next, layer) => layer(next), fetch);
