// Gives null if there is no answer.
function post(amount, key) {
  return fetch("/api/payments", {
    method: "POST",
    headers: {
      "Content-Type": "application/json",
      ...(key && { "Idempotency-Key": key }),
    },
    body: JSON.stringify({ amount }),
    signal: AbortSignal.timeout(5000),
  }).catch(() => null);
}

// Waits before a retry, or throws if none is worth it.
async function backOff(attempt, res) {
  const retried = [408, 409, 429, 500, 502, 503, 504];
  if (res && !retried.includes(res.status)) {
    throw new Error(`Refused: ${res.status}`);
  }
  const hint = res?.headers.get("Retry-After") ?? "";
  const askedMs = /^\d+$/.test(hint)
    ? hint * 1000
    : Math.max(0, Date.parse(hint) - Date.now() || 0);
  if (askedMs > 60_000) throw new Error("No answer");
  const ms = askedMs + Math.random() * 300 * 2 ** attempt;
  await new Promise((resolve) => setTimeout(resolve, ms));
}
