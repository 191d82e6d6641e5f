// What the editor starts with, and the model solutions. Lines fit the editor of a 1280 px window.

/** Picks the English or the Italian of a name or a comment. */
export type Pick = (english: string, italian: string) => string;

export interface Listings {
  starter(t: Pick): string;
  solution(t: Pick): string;
}

const SLEEP = "const sleep = (ms) => new Promise((r) => setTimeout(r, ms));";

export const LISTINGS: Record<string, Listings> = {
  retry: {
    starter: (t) => `${SLEEP}

async function ${t("fetchWithRetry", "fetchConRetry")}(url, options = {}) {
  // ${t("One attempt, for now. Press Run to see what it costs.", "Per ora, un solo tentativo. Premi Esegui e guarda.")}
  const response = await fetch(url, options);
  console.log("status", response.status);
  return response;
}
`,
    solution: (t) => `${SLEEP}
const RETRY = [408, 425, 429, 500, 502, 503, 504];

// ${t("For requests that are safe to repeat: a GET, or a key.", "Per richieste ripetibili: un GET, o con una chiave.")}
async function ${t("fetchWithRetry", "fetchConRetry")}(url, options = {}) {
  for (let attempt = 1; ; attempt++) {
    const last = attempt === 6;
    let hint = 0;
    try {
      const res = await fetch(url, options);
      if (last || !RETRY.includes(res.status)) return res;
      hint = retryAfterMs(res);
      // ${t("Too long to wait, and coming back early is worse.", "Troppo da aspettare, e tornare prima è peggio.")}
      if (hint > 60_000) return res;
    } catch (error) {
      if (last || options.signal?.aborted) throw error;
    }
    // ${t("Full jitter: anywhere under a ceiling that doubles.", "Full jitter: a caso, sotto un tetto che raddoppia.")}
    const ceiling = Math.min(30_000, 300 * 2 ** attempt);
    await sleep(hint + Math.random() * ceiling);
  }
}

// ${t("The header holds whole seconds, or a date.", "L'header contiene secondi interi, oppure una data.")}
function retryAfterMs(res) {
  const value = res.headers.get("Retry-After") ?? "";
  if (/^\\d+$/.test(value)) return value * 1000;
  return Math.max(0, Date.parse(value) - Date.now() || 0);
}
`,
  },

  pay: {
    starter: (t) => `${SLEEP}

async function ${t("pay(amount", "paga(importo")}) {
  // ${t("It retries. Does anyone pay twice? Press Run.", "Riprova. Qualcuno paga due volte? Premi Esegui.")}
  for (let attempt = 1; attempt <= 5; attempt++) {
    try {
      const res = await fetch("/api/${t("payments", "pagamenti")}", {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify({ ${t("amount", "importo")} }),
      });
      console.log(attempt, res.status);
      if (res.ok) return await res.json();
    } catch (error) {
      console.log(attempt, error.message);
    }
    await sleep(300);
  }
  throw new Error("${t("No confirmation", "Nessuna conferma")}");
}
`,
    solution: (t) => `${SLEEP}
// ${t("409 means that an earlier attempt is still running.", "409: un tentativo precedente è ancora in corso.")}
const RETRY = [408, 409, 425, 429, 500, 502, 503, 504];

async function ${t("pay(amount", "paga(importo")}) {
  // ${t("One key for the payment, whatever the attempts.", "Una chiave per pagamento, non per tentativo.")}
  const key = crypto.randomUUID();
  for (let n = 0; n < 5; n++) {
    if (n > 0) await sleep(Math.random() * 300 * 2 ** n);
    const res = await fetch("/api/${t("payments", "pagamenti")}", {
      method: "POST",
      headers: {
        "Content-Type": "application/json",
        "Idempotency-Key": key,
      },
      body: JSON.stringify({ ${t("amount", "importo")} }),
      signal: AbortSignal.timeout(5000),
    }).catch(() => null);

    if (res?.ok) return res.json();
    if (res && !RETRY.includes(res.status)) {
      throw new Error("${t("Refused", "Rifiutato")}: " + res.status);
    }
  }
  // ${t('Not "failed": the charge may well have happened.', "Non «fallito»: l'addebito può esserci stato.")}
  throw new Error("${t("Outcome unknown", "Esito sconosciuto")}");
}
`,
  },

  handler: {
    starter: (t) => `async function ${t("handlePayment", "gestisciPagamento")}(req) {
  const key = req.headers["idempotency-key"];
  console.log(key, req.body);

  // ${t("It charges every request, repeated or not.", "Addebita ogni richiesta, ripetuta o no.")}
  const receipt = await ${t("processPayment", "processaPagamento")}(req.body);
  return { status: 201, body: receipt };
}
`,
    solution: (t) => `async function ${t("handlePayment", "gestisciPagamento")}(req) {
  const key = req.headers["idempotency-key"];
  if (!key) return { status: 400 };
  const payload = JSON.stringify(req.body);

  // ${t("Check and reserve in one step: only one request wins.", "Controlla e prenota in un passo: ne vince una sola.")}
  // ${t("A claim can lapse: give a real bank the key as well.", "Un claim scade: a una banca vera, passa la chiave.")}
  if (await idempotencyStore.claim(key, { ttl: 30 })) {
    const receipt = await ${t("processPayment", "processaPagamento")}(req.body);
    const response = { status: 201, body: receipt };
    const record = { payload, response };
    await idempotencyStore.set(key, record, { ttl: 86_400 });
    return response;
  }

  const saved = await idempotencyStore.get(key);
  // ${t("The winner is still at work: the client will retry.", "Chi ha vinto lavora ancora: il client riproverà.")}
  if (!saved) return { status: 409 };
  if (saved.payload !== payload) return { status: 422 };
  return saved.response;
}
`,
  },

  webhook: {
    starter: (t) => `async function ${t("handleWebhook", "gestisciWebhook")}(req) {
  const event = req.body;
  console.log(event);

  // ${t("It believes whatever arrives.", "Crede a tutto quello che arriva.")}
  await ${t("applyEvent", "applicaEvento")}(event);
  return { status: 200 };
}
`,
    solution: (t) => `async function ${t("handleWebhook", "gestisciWebhook")}(req) {
  if (!${t("verifySignature", "verificaFirma")}(req)) return { status: 400 };
  const event = req.body;

  // ${t("One delivery at a time per order. Others are resent.", "Una consegna alla volta per ordine. Le altre tornano.")}
  const lock = "lock:" + event.order;
  const won = await store.claim(lock, { ttl: 30 });
  if (!won) return { status: 409 };
  try {
    // ${t("Neither a duplicate nor a latecomer is newer.", "Né un duplicato né un ritardatario è più recente.")}
    const key = "version:" + event.order;
    if (event.version > ((await store.get(key)) ?? 0)) {
      await ${t("applyEvent", "applicaEvento")}(event);
      await store.set(key, event.version);
    }
    // ${t("After a 2xx, the event is never sent again.", "Dopo un 2xx, l'evento non viene più inviato.")}
    return { status: 200 };
  } finally {
    await store.delete(lock);
  }
}
`,
  },

  checkout: {
    starter: (t) => `async function checkout(${t("cart", "carrello")}, idempotencyKey) {
  // ${t("The process may crash between any two of these lines.", "Il processo può cadere tra due righe qualsiasi.")}
  const payment = await ${t("pay(cart.total", "paga(carrello.totale")});
  await ${t("createOrder(cart", "creaOrdine(carrello")});
  await ${t("sendEmail", "mandaEmail")}();
  return payment;
}
`,
    solution: (t) => `async function checkout(${t("cart", "carrello")}, key) {
  // ${t("The intent is on disk before any money moves.", "L'intento è su disco prima che si muova un euro.")}
  await db.transaction(async (tx) => {
    const known = await tx.get(key);
    if (!known) await tx.set(key, { ${t("cart", "carrello")} });
  });
  return finish(${t("cart", "carrello")}, key);
}

async function finish(${t("cart", "carrello")}, key) {
  // ${t("With the key, asking twice charges once.", "Con la chiave, chiedere due volte addebita una volta.")}
  const { id } = await ${t("pay(cart.total", "paga(carrello.totale")}, key);
  // ${t("The outbox: both writes happen, or neither does.", "L'outbox: avvengono entrambe le scritture, o nessuna.")}
  await db.transaction(async (tx) => {
    await tx.set(key, { ${t("cart", "carrello")}, paid: true });
    await tx.push({ type: ${t('"create-order", paymentId', '"crea-ordine", pagamentoId')}: id });
  });
  return { id };
}

// ${t("Called after every restart.", "Viene chiamata dopo ogni riavvio.")}
async function ${t("recover", "recupera")}() {
  for (const [key, intent] of await db.entries()) {
    if (!intent.paid) await finish(intent.${t("cart", "carrello")}, key);
  }
}
`,
  },
};
