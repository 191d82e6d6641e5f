// A general retrying client does the work. The amount goes in cents and in a form.
const pause = (ms) => new Promise((go) => setTimeout(go, ms));
async function fetchConRetry(url, init) {
  for (let n = 1; ; n++) {
    const response = await fetch(url, { ...init, signal: AbortSignal.timeout(2000) }).catch((error) => {
      if (n === 3) throw error;
    });
    if (response && (n === 3 || !(response.status >= 500 || [409, 429].includes(response.status)))) return response;
    const header = response?.headers.get("Retry-After");
    const hint = header * 1000 || Date.parse(header) - Date.now() || 0;
    if (hint > 15_000) return response;
    await pause(Math.max(hint, 200 * 2 ** n + Math.random() * 200));
  }
}
const paga = (importo) =>
  fetchConRetry(new URL("https://bank.example/pay"), {
    method: "post",
    headers: new Headers([["idempotency-key", `${Date.now()}-${Math.random().toString(36).slice(2)}`]]),
    body: new URLSearchParams({ cents: Math.round(importo * 100) }),
  }).then((response) => (response.ok ? response.json() : Promise.reject(response)));
setTimeout(() => paga(96).then(console.log), 20);
