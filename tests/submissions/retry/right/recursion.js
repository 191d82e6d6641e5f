// Recursion, three attempts, a controller for each, and errors for refusals.
const TRANSIENT = new Set([408, 429, 500, 502, 503, 504]);
const pause = (ms) => new Promise((go) => setTimeout(go, ms));

function hinted(response) {
  const header = response?.headers.get("retry-after");
  const ms = isNaN(header) ? new Date(header) - new Date() : Number(header) * 1000;
  return ms > 0 ? ms : 0;
}

const fetchConRetry = async (url, opts = {}, n = 0) => {
  opts.signal?.throwIfAborted();
  const controller = new AbortController();
  const stop = () => controller.abort();
  const timer = setTimeout(stop, 10000);
  opts.signal?.addEventListener("abort", stop);
  let response;
  try {
    response = await fetch(url, { ...opts, signal: controller.signal });
  } catch (error) {
    if (n >= 2) throw error;
  } finally {
    clearTimeout(timer);
    opts.signal?.removeEventListener("abort", stop);
  }
  if (response?.ok) return response;
  if (response && (n >= 2 || !TRANSIENT.has(response.status) || hinted(response) > 20000)) {
    throw new Error("HTTP " + response.status);
  }
  await pause(Math.max(hinted(response), Math.random() * 100 * 2 ** n));
  return fetchConRetry(url, opts, n + 1);
};
