// Each exercise, in words. All but the tab, the heading and a check's name is `Prose`.
import { bilingual } from "../../i18n/language";

export interface ExerciseText {
  tab: string;
  heading: string;
  task: string;
  /** What the function to be graded may be called. */
  names: string;
  /** What each supplied function does, by how it is called. */
  supplies: Record<string, string>;
  hints: string[];
  /** By the core's name for the check: a short name, and what passing it means. */
  checks: Record<string, [name: string, aim: string]>;
}

const retry = bilingual<ExerciseText>(
  {
    tab: "Retry",
    heading: "Write a client that retries well",
    task: "Write `fetchWithRetry(url, options)`. It returns the response, retries what is worth retrying, waits longer each time, and gives up after at least 3 attempts.",
    names: "`fetchWithRetry` or `fetchConRetry`",
    supplies: {
      "fetch(url, options)":
        "Like the real one: it rejects on a network error or an abort, and resolves on any status, even 500.",
    },
    hints: [
      "Worth retrying: network errors, 408, 429, 500, 502, 503 and 504. Return anything else at once.",
      "Wait `Math.random() * 300 * 2 ** attempt` ms. The power is the backoff, and the random part is the jitter.",
      "`Retry-After` holds seconds or a date. `parseInt` turns a date into `NaN`, which a timer takes for no wait: use `Date.parse`.",
    ],
    checks: {
      success: ["Returns a success", "A 200 is returned, and not sent again."],
      transient: [
        "Retries brief failures",
        "Network errors, 408, 429, 500, 502, 503 and 504 are retried.",
      ],
      "client-error": ["Stops at a client error", "400, 401, 403, 404 and 422 are not retried."],
      "attempt-limit": ["Gives up in the end", "When the server stays down, the retries stop."],
      backoff: ["Waits grow", "On average, later waits are longer."],
      jitter: ["Waits have jitter", "The waits differ from one client to the next."],
      permanent: [
        "Stops at 501 and 505",
        "Server errors that waiting cannot mend are not retried.",
      ],
      "retry-after-seconds": [
        "Retry-After in seconds",
        "No retry comes sooner than the server asked.",
      ],
      "retry-after-date": [
        "Retry-After as a date",
        "No retry comes before the date that the server gave.",
      ],
      herd: ["200 copies, as a herd", "200 copies of your client, and one small server."],
    },
  },
  {
    tab: "Retry",
    heading: "Scrivi un client che riprova come si deve",
    task: "Scrivi `fetchConRetry(url, options)`. Restituisce la risposta, riprova solo quando serve, aspetta ogni volta di più e rinuncia dopo almeno 3 tentativi.",
    names: "`fetchConRetry` o `fetchWithRetry`",
    supplies: {
      "fetch(url, options)":
        "Come quella vera: fallisce per un errore di rete o un abort, e si risolve con qualunque status, anche 500.",
    },
    hints: [
      "Conviene riprovare: errori di rete, 408, 429, 500, 502, 503 e 504. Il resto va restituito subito.",
      "Aspetta `Math.random() * 300 * 2 ** attempt` ms. La potenza è il backoff, la parte casuale è il jitter.",
      "`Retry-After` contiene secondi o una data. `parseInt` trasforma una data in `NaN`, che per un timer vale zero: usa `Date.parse`.",
    ],
    checks: {
      success: ["Restituisce un successo", "Un 200 viene restituito, senza altri invii."],
      transient: [
        "Riprova se è passeggero",
        "Errori di rete, 408, 429, 500, 502, 503 e 504 vengono ritentati.",
      ],
      "client-error": ["Si ferma a un 4xx", "400, 401, 403, 404 e 422 non vengono ritentati."],
      "attempt-limit": ["Prima o poi rinuncia", "Se il server resta giù, i retry finiscono."],
      backoff: ["Le attese crescono", "In media, le attese successive sono più lunghe."],
      jitter: ["Le attese hanno jitter", "Le attese cambiano da un client all'altro."],
      permanent: [
        "Si ferma a 501 e 505",
        "Gli errori del server che l'attesa non risolve non vengono ritentati.",
      ],
      "retry-after-seconds": [
        "Retry-After in secondi",
        "Nessun retry arriva prima di quanto ha chiesto il server.",
      ],
      "retry-after-date": [
        "Retry-After come data",
        "Nessun retry arriva prima della data indicata dal server.",
      ],
      herd: ["200 copie, tutte insieme", "200 copie del tuo client, e un solo piccolo server."],
    },
  },
);

const pay = bilingual<ExerciseText>(
  {
    tab: "Pay",
    heading: "Pay once, through an endpoint that fails",
    task: "Write `pay(amount)`. The endpoint fails 30% of the time, sometimes **after** charging. Get the payment through, and never charge it twice.",
    names: "`pay` or `paga`",
    supplies: {
      "fetch(url, options)":
        "POST the amount in the body, to any URL. A receipt comes back with 201. A failure is a 502 or a network error.",
      "Idempotency-Key":
        "The server reads this header. For a known key it repeats its answer, or says 409 while still at work.",
    },
    hints: [
      "A client cannot tell a lost request from a lost response. Only the server can, if each attempt says which payment it belongs to.",
      "Make the key with `crypto.randomUUID()`: inside `pay`, but before the loop.",
    ],
    checks: {
      pays: ["Pays", "When nothing fails, the payment is made and awaited."],
      "gets-through": ["Survives a failure", "After one failure, the payment is still confirmed."],
      "charged-once": [
        "Never charges twice",
        "Wherever an attempt fails, there is at most one charge.",
      ],
      "separate-payments": [
        "Two payments in a row",
        "Two payments of the same amount are both charged.",
      ],
      "simultaneous-payments": [
        "Two payments at once",
        "Payments that overlap keep their own keys.",
      ],
      "gives-up": ["Gives up in the end", "When the endpoint stays down, the retries stop."],
      "thirty-percent": [
        "100 payments, 30% failing",
        "100 customers pay with your code, and nobody pays twice.",
      ],
    },
  },
  {
    tab: "Paga",
    heading: "Paga una volta sola, con un endpoint che fallisce",
    task: "Scrivi `paga(importo)`. L'endpoint fallisce il 30% delle volte, talvolta **dopo** l'addebito. Porta a termine il pagamento, senza mai addebitarlo due volte.",
    names: "`paga` o `pay`",
    supplies: {
      "fetch(url, options)":
        "Invia l'importo nel body di un POST, a un URL qualsiasi. La ricevuta arriva con un 201. Un guasto è un 502 o un errore di rete.",
      "Idempotency-Key":
        "Il server legge questo header. Per una chiave nota ripete la risposta, o dice 409 se sta ancora lavorando.",
    },
    hints: [
      "Un client non distingue una richiesta persa da una risposta persa. Può farlo solo il server, se ogni tentativo dice a quale pagamento appartiene.",
      "Crea la chiave con `crypto.randomUUID()`: dentro `paga`, ma prima del ciclo.",
    ],
    checks: {
      pays: ["Paga", "Senza guasti, il pagamento viene fatto e atteso."],
      "gets-through": [
        "Supera un guasto",
        "Dopo un guasto, il pagamento viene comunque confermato.",
      ],
      "charged-once": [
        "Mai due addebiti",
        "Ovunque fallisca un tentativo, c'è al massimo un addebito.",
      ],
      "separate-payments": [
        "Due pagamenti di fila",
        "Due pagamenti dello stesso importo vengono addebitati entrambi.",
      ],
      "simultaneous-payments": [
        "Due pagamenti insieme",
        "I pagamenti che si sovrappongono tengono ognuno la sua chiave.",
      ],
      "gives-up": ["Prima o poi rinuncia", "Se l'endpoint resta giù, i retry finiscono."],
      "thirty-percent": [
        "100 pagamenti, 30% di guasti",
        "100 clienti pagano con il tuo codice, e nessuno paga due volte.",
      ],
    },
  },
);

const handler = bilingual<ExerciseText>(
  {
    tab: "Handler",
    heading: "Write a server that charges at most once",
    task: "Write `handlePayment(req)`. Return the receipt, or `{ status, body }`. A repeat gets the same receipt, or 409 while the first is running. No key gets 400, and a known key with another body 422.",
    names: "`handlePayment` or `gestisciPagamento`",
    supplies: {
      "req.headers, req.body": "Header names are in lower case.",
      "processPayment(body)": "Charges, every time. Resolves to a receipt.",
      "idempotencyStore.get(key)": "What was set, or `undefined`.",
      ".set(key, value, { ttl })": "Saves JSON. `ttl`, in seconds, is optional.",
      ".claim(key, { ttl })": "Atomic: `true` only for the first to ask for a free key.",
      ".delete(key)": "Frees the key. All four need `await`.",
    },
    hints: [
      "Save the result under the key, and look there before charging.",
      "Two requests can both `get` nothing before either has `set`. Only one can win `claim`.",
      "Save `JSON.stringify(req.body)` beside the result, and compare it on a repeat.",
    ],
    checks: {
      charges: ["Charges", "A new payment is charged, and its receipt returned."],
      replay: ["Replays a repeat", "A retry gets the first receipt, with no second charge."],
      "distinct-keys": [
        "Tells payments apart",
        "Equal payments with different keys are both charged.",
      ],
      overlap: ["Overlapping duplicates", "Copies that arrive together make one charge."],
      "missing-key": ["Missing key", "A request with no key is refused, and not charged."],
      "changed-payload": ["Changed payload", "A known key with another amount is refused."],
    },
  },
  {
    tab: "Handler",
    heading: "Scrivi un server che addebita al massimo una volta",
    task: "Scrivi `gestisciPagamento(req)`. Restituisci la ricevuta, o `{ status, body }`. Una ripetizione riceve la stessa ricevuta, o 409 se la prima è in corso. Senza chiave, 400; chiave nota e altro body, 422.",
    names: "`gestisciPagamento` o `handlePayment`",
    supplies: {
      "req.headers, req.body": "I nomi degli header sono in minuscolo.",
      "processaPagamento(body)": "Addebita, ogni volta. Dà una ricevuta.",
      "idempotencyStore.get(key)": "Il valore salvato, o `undefined`.",
      ".set(key, value, { ttl })": "Salva JSON. `ttl`, in secondi, è facoltativo.",
      ".claim(key, { ttl })": "Atomica: `true` solo al primo che chiede una chiave libera.",
      ".delete(key)": "Libera la chiave. Tutte e quattro vogliono `await`.",
    },
    hints: [
      "Salva il risultato sotto la chiave, e guarda lì prima di addebitare.",
      "Due richieste possono fare `get` a vuoto prima che una faccia `set`. Solo una può vincere `claim`.",
      "Salva `JSON.stringify(req.body)` accanto al risultato, e confrontalo a ogni ripetizione.",
    ],
    checks: {
      charges: ["Addebita", "Un nuovo pagamento viene addebitato, e riceve la sua ricevuta."],
      replay: [
        "Ripete la risposta",
        "Un retry riceve la prima ricevuta, senza un secondo addebito.",
      ],
      "distinct-keys": [
        "Distingue i pagamenti",
        "Pagamenti uguali con chiavi diverse vengono addebitati entrambi.",
      ],
      overlap: [
        "Duplicati sovrapposti",
        "Le copie che arrivano insieme producono un solo addebito.",
      ],
      "missing-key": [
        "Chiave mancante",
        "Una richiesta senza chiave viene rifiutata, senza addebito.",
      ],
      "changed-payload": [
        "Payload cambiato",
        "Una chiave nota con un altro importo viene rifiutata.",
      ],
    },
  },
);

const webhook = bilingual<ExerciseText>(
  {
    tab: "Webhook",
    heading: "Receive events that come twice, late or forged",
    task: "Write `handleWebhook(req)` and return `{ status }`. The provider resends until it hears a 2xx. Apply each genuine event at most once, and never over a newer one.",
    names: "`handleWebhook` or `gestisciWebhook`",
    supplies: {
      "req.body": "The event: `id`, `order`, `status` and a `version` that grows.",
      "verifySignature(req)": "`true` if the HMAC of `req.rawBody` is right and recent.",
      "applyEvent(event)": "Updates the order and tells the customer.",
      "store.get(key), .set(key, value), .delete(key)": "A key-value store. Use `await`.",
      "store.claim(key, { ttl })": "Atomic: `true` only for the first to ask for a free key.",
    },
    hints: [
      "Verify first. Until then, nothing in the request can be believed.",
      "A duplicate needs a 2xx as well, or the provider goes on sending it.",
      "Keep each order's latest `version`, and skip what is not newer. Guard it with `claim`.",
    ],
    checks: {
      applies: ["Applies events", "Genuine events are applied and answered with a 2xx."],
      duplicates: ["Redeliveries", "An event sent again is accepted, but not applied again."],
      forgeries: ["Forgeries", "Neither a tampered nor a replayed delivery is applied."],
      simultaneous: ["Overlapping duplicates", "Copies that arrive together are applied once."],
      reordering: ["Out of order", "A late event does not undo a newer one."],
    },
  },
  {
    tab: "Webhook",
    heading: "Ricevi eventi doppi, in ritardo o falsi",
    task: "Scrivi `gestisciWebhook(req)` e restituisci `{ status }`. Il provider reinvia finché non riceve un 2xx. Applica ogni evento autentico al massimo una volta, e mai sopra uno più recente.",
    names: "`gestisciWebhook` o `handleWebhook`",
    supplies: {
      "req.body": "L'evento: `id`, `order`, `status` e una `version` crescente.",
      "verificaFirma(req)": "`true` se l'HMAC di `req.rawBody` è giusto e recente.",
      "applicaEvento(event)": "Aggiorna l'ordine e avvisa il cliente.",
      "store.get(key), .set(key, value), .delete(key)": "Un archivio chiave-valore. Usa `await`.",
      "store.claim(key, { ttl })": "Atomica: `true` solo al primo che chiede una chiave libera.",
    },
    hints: [
      "Prima verifica la firma. Fino ad allora, nulla nella richiesta è credibile.",
      "Anche un duplicato vuole un 2xx, altrimenti il provider continua a inviarlo.",
      "Tieni l'ultima `version` di ogni ordine e salta ciò che non è più recente. Proteggila con `claim`.",
    ],
    checks: {
      applies: ["Applica gli eventi", "Gli eventi autentici vengono applicati e ricevono un 2xx."],
      duplicates: ["Riconsegne", "Un evento reinviato viene accettato, ma non riapplicato."],
      forgeries: ["Falsi", "Né una consegna alterata né una vecchia riproposta viene applicata."],
      simultaneous: [
        "Duplicati sovrapposti",
        "Le copie che arrivano insieme vengono applicate una volta.",
      ],
      reordering: ["Fuori ordine", "Un evento in ritardo non ne annulla uno più recente."],
    },
  },
);

const checkout = bilingual<ExerciseText>(
  {
    tab: "Checkout",
    heading: "Finish a checkout, wherever it crashes",
    task: "Write `checkout(cart, idempotencyKey)`: one charge, one order, an email. A crash wipes your variables. After it, your `recover()` is called, if you have one.",
    names: "`checkout`",
    supplies: {
      "pay(cart.total, key)": "Charges once per key. Gives `{ id }`.",
      "createOrder(cart, key), sendEmail()": "One order per key. Email has no key.",
      "queue.push({ type, paymentId })":
        'For `"create-order"`, a worker makes one order per payment and emails it.',
      "queue.consume(type, fn)": "Your own worker. It may be called again.",
      "db.transaction(async (tx) => …)": "`tx.get`, `set`, `delete` and `push`: all or nothing.",
      "db.get, set, delete, entries()": "Rows that outlive a crash.",
    },
    hints: [
      "Pass the key on to `pay` and `createOrder`, so that doing it all again is harmless.",
      "If the customer leaves after the charge, nobody retries. What on disk says that an order is owed?",
      "Save the intent **before** paying. In `recover`, finish every intent that is still open.",
    ],
    checks: {
      completes: ["Completes", "When nothing fails: one charge, one order and an email."],
      repeated: ["Sent twice", "A repeated checkout makes one charge and one order."],
      "crash-and-retry": [
        "Crash, then a retry",
        "After a crash, the customer's retry finishes the job.",
      ],
      "crash-and-leave": [
        "Crash, and no retry",
        "Every payment gets its order, even if the customer leaves.",
      ],
    },
  },
  {
    tab: "Checkout",
    heading: "Completa un checkout, ovunque si interrompa",
    task: "Scrivi `checkout(carrello, idempotencyKey)`: un addebito, un ordine, un'email. Un crash cancella le variabili. Poi viene chiamata la tua `recupera()`, se c'è.",
    names: "`checkout`",
    supplies: {
      "paga(carrello.totale, key)": "Un addebito per chiave. Dà `{ id }`.",
      "creaOrdine(carrello, key), mandaEmail()": "Un ordine per chiave. L'email non ne ha.",
      "coda.push({ type, pagamentoId })":
        'Per `"crea-ordine"`, un worker crea un ordine per pagamento e manda l\'email.',
      "coda.consume(type, fn)": "Un worker tuo. Può essere richiamato.",
      "db.transaction(async (tx) => …)": "`tx.get`, `set`, `delete` e `push`: tutto o niente.",
      "db.get, set, delete, entries()": "Righe che sopravvivono a un crash.",
    },
    hints: [
      "Passa la chiave a `paga` e a `creaOrdine`, così rifare tutto da capo non fa danni.",
      "Se il cliente se ne va dopo l'addebito, nessuno riprova. Che cosa dice, su disco, che gli devi un ordine?",
      "Salva l'intento **prima** di pagare. In `recupera`, completa ogni intento rimasto aperto.",
    ],
    checks: {
      completes: ["Arriva in fondo", "Senza guasti: un addebito, un ordine e un'email."],
      repeated: ["Inviato due volte", "Un checkout ripetuto produce un addebito e un ordine."],
      "crash-and-retry": [
        "Crash, poi un retry",
        "Dopo un crash, il retry del cliente finisce il lavoro.",
      ],
      "crash-and-leave": [
        "Crash, e nessun retry",
        "Ogni pagamento ha il suo ordine, anche se il cliente se ne va.",
      ],
    },
  },
);

const TEXTS: Record<string, () => ExerciseText> = { retry, pay, handler, webhook, checkout };

export function exerciseText(name: string): ExerciseText {
  return (TEXTS[name] as () => ExerciseText)();
}
