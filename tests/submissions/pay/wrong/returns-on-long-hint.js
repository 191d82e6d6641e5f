// Throws everywhere, but hands back the response when the wait is too long.
async function pay(amount) {
  const headers = { "Content-Type": "application/json", "Idempotency-Key": crypto.randomUUID() };
  for (let n = 0; n < 5; n++) {
    const res = await fetch("/pay", { method: "POST", headers, body: JSON.stringify({ amount }), signal: AbortSignal.timeout(5000) }).catch(() => null);
    if (res?.ok) return res.json();
    if (res && res.status < 500 && ![409, 429].includes(res.status)) throw new Error("Refused");
    const header = res?.headers.get("retry-after");
    const hint = Math.max(0, header * 1000 || Date.parse(header) - Date.now() || 0);
    if (hint > 30_000) return res;
    await new Promise((go) => setTimeout(go, hint + Math.random() * 300 * 2 ** n));
  }
  throw new Error("Unknown");
}
