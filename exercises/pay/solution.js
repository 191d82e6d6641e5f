const sleep = (ms) => new Promise((r) => setTimeout(r, ms));
// 409 means that an earlier attempt is still running.
const RETRY = [408, 409, 429, 500, 502, 503, 504];

async function pay(amount) {
  // One key for the payment, whatever the attempts.
  const key = crypto.randomUUID();
  for (let attempt = 1; ; attempt++) {
    const res = await send(amount, key).catch(() => null);
    if (res?.ok) return res.json();
    if (res && !RETRY.includes(res.status)) {
      throw new Error(`Refused: ${res.status}`);
    }
    const hint = res ? retryAfterMs(res) : 0;
    // Not "failed": the charge may well have happened.
    if (attempt === 5 || hint > 60_000) {
      throw new Error("Outcome unknown");
    }
    // Full jitter: anywhere under a ceiling that doubles.
    await sleep(hint + Math.random() * 300 * 2 ** attempt);
  }
}

async function send(amount, key) {
  const res = await fetch("/api/payments", {
    method: "POST",
    headers: {
      "Content-Type": "application/json",
      "Idempotency-Key": key,
    },
    body: JSON.stringify({ amount }),
    signal: AbortSignal.timeout(5000),
  });
  // The connection can still drop while the body arrives.
  await res.clone().text();
  return res;
}

// The header holds whole seconds, or a date.
function retryAfterMs(res) {
  const value = res.headers.get("Retry-After") ?? "";
  if (/^\d+$/.test(value)) return value * 1000;
  return Math.max(0, Date.parse(value) - Date.now() || 0);
}
