// Payments wait their turn in the page, and the body is a Blob that has its own type.
let latest = Promise.resolve();
export const pay = (amount) => (latest = latest.catch(() => {}).then(() => run(amount)));

async function run(amount) {
  const key = crypto.getRandomValues(new BigUint64Array(2)).join("-");
  const body = new Blob([JSON.stringify({ shop: 35, till: 96, amount: amount.toFixed(2), reference: key })], { type: "application/json" });
  const request = new Request("/api/payments", { method: "POST", headers: { "IDEMPOTENCY-KEY": key }, body });
  for (const ceiling of [200, 400, 800, 1600, 1600, 1600]) {
    let notBefore = 0;
    try {
      const response = await fetch(request.clone(), { signal: AbortSignal.timeout(8000) });
      if (response.ok) return await response.json();
      if (response.status < 500 && ![408, 409, 429].includes(response.status)) break;
      const header = response.headers.get("retry-after") ?? "";
      notBefore = /^\d+$/.test(header) ? Date.now() + header * 1000 : Date.parse(header) || 0;
    } catch {}
    if (notBefore - Date.now() > 120_000) break;
    const wait = Math.max(0, notBefore - Date.now()) + ceiling * Math.random();
    await new Promise((go) => setTimeout(go, wait));
  }
  throw { status: "unconfirmed", key };
}
console.log(await pay(10));
