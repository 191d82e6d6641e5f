const sleep = (ms) => new Promise((r) => setTimeout(r, ms));
// 409: un tentativo precedente è ancora in corso.
const RETRY = [408, 409, 429, 500, 502, 503, 504];

async function paga(importo) {
  // Una chiave per pagamento, non per tentativo.
  const key = crypto.randomUUID();
  for (let attempt = 1; ; attempt++) {
    const res = await send(importo, key).catch(() => null);
    if (res?.ok) return res.json();
    if (res && !RETRY.includes(res.status)) {
      throw new Error(`Rifiutato: ${res.status}`);
    }
    const hint = res ? retryAfterMs(res) : 0;
    // Non "fallito": l'addebito può esserci stato.
    if (attempt === 5 || hint > 60_000) {
      throw new Error("Esito sconosciuto");
    }
    // Full jitter: a caso, sotto un tetto che raddoppia.
    await sleep(hint + Math.random() * 300 * 2 ** attempt);
  }
}

async function send(importo, key) {
  const res = await fetch("/api/pagamenti", {
    method: "POST",
    headers: {
      "Content-Type": "application/json",
      "Idempotency-Key": key,
    },
    body: JSON.stringify({ importo }),
    signal: AbortSignal.timeout(5000),
  });
  // La connessione può ancora cadere a metà del body.
  await res.clone().text();
  return res;
}

// L'header contiene secondi interi, oppure una data.
function retryAfterMs(res) {
  const value = res.headers.get("Retry-After") ?? "";
  if (/^\d+$/.test(value)) return value * 1000;
  return Math.max(0, Date.parse(value) - Date.now() || 0);
}
