// The key and the count are default parameters. The amount is an object of cents and a currency.
class PaymentError extends Error {}
async function pay(amount, key = `"${crypto.randomUUID()}"`, n = 1) {
  const body = JSON.stringify({ amount: { currency: "EUR", value: Math.round(amount * 100) } });
  const headers = [["content-type", "Application/JSON; charset=utf-8"], ["idempotency-key", key]];
  const timeout = new Promise((go) => setTimeout(go, 3000, null));
  const res = await Promise.race([fetch("/pay", { method: "POST", headers, body }).catch(() => null), timeout]);
  if (res?.ok) return { ...(await Promise.race([res.json(), timeout.then(() => Promise.reject(new PaymentError(key)))])), attempts: n };
  const header = res?.headers.get("retry-after");
  const hint = Math.max(0, header * 1000 || Date.parse(header) - Date.now() || 0);
  if (n === 4 || hint > 30_000 || (res && res.status < 500 && ![409, 429].includes(res.status))) throw new PaymentError(key);
  await new Promise((go) => setTimeout(go, hint + Math.random() * 300 * 2 ** n));
  return pay(amount, key, n + 1);
}
