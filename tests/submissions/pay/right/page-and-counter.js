// The key is a random id of the page and a count of its payments.
const sleep = (ms) => new Promise((r) => setTimeout(r, ms));
const PAGE = crypto.randomUUID(); let n = 0;
const AGAIN = [409, 429, 500, 502, 503, 504];
function hintOf(res) {
  const h = res.headers.get("Retry-After");
  if (!h) return 0;
  const ms = isNaN(h) ? Date.parse(h) - Date.now() : Number(h) * 1000;
  return ms > 0 ? ms : 0;
}
async function pay(amount) {
  const key = `${PAGE}:${++n}`;
  for (let attempt = 0; attempt < 5; attempt++) {
    let hint = 0;
    try {
      const res = await fetch("/api/payments", { method: "POST", headers: { "Content-Type": "application/json", "Idempotency-Key": key }, body: JSON.stringify({ amount }), signal: AbortSignal.timeout(10000) });
      if (res.ok) return await res.json();
      if (!AGAIN.includes(res.status)) break;
      hint = hintOf(res);
      if (hint > 60000) break;
    } catch (e) {
      console.log(e.message);
    }
    await sleep(hint + Math.random() * 300 * 2 ** attempt);
  }
  throw new Error("gave up");
}
