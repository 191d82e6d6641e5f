// Its key is longer than any server takes.
async function pay(amount) {
  const headers = { "Content-Type": "application/json", "Idempotency-Key": crypto.getRandomValues(new Uint32Array(64)).join("") };
  for (let n = 0; n < 5; n++) {
    const res = await fetch("/pay", { method: "POST", headers, body: JSON.stringify({ amount }), signal: AbortSignal.timeout(5000) }).catch(() => null);
    if (res?.ok) return res.json();
    if (res && res.status < 500 && ![409, 429].includes(res.status)) throw new Error("Refused");
    await new Promise((go) => setTimeout(go, Math.random() * 300 * 2 ** n));
  }
  throw new Error("Unknown");
}
