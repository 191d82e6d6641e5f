// Why a check failed, in one sentence of `Prose`. None of these quotes the learner.
import type { Flaw } from "#core";
import { counted, duration, number } from "../../i18n/format";
import { bilingual } from "../../i18n/language";
import { type Wording, word } from "../../i18n/wording";
import { CODE_CHARS_MAX } from "./limit";
import type { Outcome } from "./use-grading";

type Named = Flaw & { names: string };

const properties = bilingual<Record<string, string>>(
  {
    "charged-at-most-once": "The bank [bad:charged twice] for one payment.",
    "confirmed-means-charged":
      "The customer was told “paid”, but this payment was [bad:never charged].",
    "answered-eventually": "The faults are long over, and the customer still gets no confirmation.",
    "payment-ends-with-order": "The customer [money:paid], and [bad:no order] was ever created.",
    "ordered-at-most-once": "One payment produced [bad:two orders].",
    "order-is-emailed": "The order exists, but its email was never sent.",
    "no-forged-event": "Your code applied an event sent by [bad:the forger].",
    "applied-at-most-once": "The same event was [bad:applied twice].",
    "no-stale-event":
      "An old event was applied [bad:after a newer one], so the order went backwards.",
    "no-event-lost":
      "Your code answered 2xx, so the provider stopped, but the event was [bad:never applied].",
    "accepted-eventually": "A genuine event never gets a 2xx, however often the provider sends it.",
  },
  {
    "charged-at-most-once": "La banca ha [bad:addebitato due volte] lo stesso pagamento.",
    "confirmed-means-charged":
      "Al cliente risulta «pagato», ma questo pagamento [bad:non è mai stato addebitato].",
    "answered-eventually":
      "I guasti sono finiti da un pezzo, e il cliente non ha ancora una conferma.",
    "payment-ends-with-order":
      "Il cliente [money:ha pagato], ma [bad:nessun ordine] è mai stato creato.",
    "ordered-at-most-once": "Un solo pagamento ha prodotto [bad:due ordini].",
    "order-is-emailed": "L'ordine esiste, ma la sua email non è mai partita.",
    "no-forged-event": "Il tuo codice ha applicato un evento inviato dal [bad:falsario].",
    "applied-at-most-once": "Lo stesso evento è stato [bad:applicato due volte].",
    "no-stale-event":
      "Un evento vecchio è stato applicato [bad:dopo uno più recente], e l'ordine è tornato indietro.",
    "no-event-lost":
      "Il tuo codice ha risposto 2xx e il provider ha smesso, ma l'evento [bad:non è mai stato applicato].",
    "accepted-eventually":
      "Un evento autentico non riceve mai un 2xx, per quante volte il provider lo invii.",
  },
);

const flaws = bilingual<Wording<Named>>(
  {
    unreadable: ({ line }) => `This is not valid JavaScript${line ? `, at **line ${line}**` : ""}:`,
    missing: ({ names }) => `There is no function to try: call yours ${names}.`,
    threw: ({ line }) => `Your code threw an error${line ? ` at **line ${line}**` : ""}:`,
    "never-settles": () =>
      "Your function never finished: it waits for a promise that does not settle.",
    "endless-retries": ({ attempts }) =>
      `After ${attempts} attempts your code was still retrying: it needs a limit.`,
    "log-flood": ({ lines }) =>
      `Your code logged over ${number(lines)} lines in one run and was stopped: look for an endless loop.`,
    restless: () =>
      "Your code kept starting timers or requests and was stopped: look for an endless loop.",
    broke: ({ property }) => properties()[property] ?? property,
    "no-request": () => "Your function finished without sending a request with `fetch`.",
    "no-response": () => "The server answers 200, but your function does not return that response.",
    "not-retried": ({ status }) =>
      `Your code gave up after ${status ? `a ${status}` : "a network error"}, and a second attempt would have worked.`,
    retried: ({ status }) =>
      `Your code retried after a ${status}, which ${status === 200 ? "is a success" : "the same request will only get again"}.`,
    "too-few-attempts": ({ attempts }) =>
      `Against a server that keeps answering 503, your code makes ${counted(attempts, "attempt", "attempts")}: too few to show its waits.`,
    "no-growth": ({ firstUs, longestUs }) =>
      `Your waits do not grow: on average the first is ${duration(firstUs)} and the longest ${duration(longestUs)}.`,
    "wait-shrinks": ({ fromUs, toUs }) =>
      `Your mean wait falls from ${duration(fromUs)} to ${duration(toUs)} instead of growing.`,
    "no-jitter": ({ spreadUs }) =>
      `Your waits vary by ${duration(spreadUs)} from run to run, so clients that fail together come back together.`,
    "too-early": ({ askedUs, waitedUs }) =>
      `\`Retry-After\` asked for ${duration(askedUs)}, and your code came back after ${duration(waitedUs)}.`,
    "no-amount": () => "Your code did not send the amount that it was asked to pay.",
    "no-key": () => "The retry had no `Idempotency-Key`, so the bank [bad:charged twice].",
    "key-changed": () =>
      "The retry carried a new key and looked like a new payment, so the bank [bad:charged twice].",
    "key-shared": () =>
      "Two different payments carried [bad:the same key], so the server takes one for a retry of the other.",
    "not-awaited": () =>
      "Your function returned before the server had answered: an `await` or a `return` is missing.",
    "gave-up": () =>
      "Your code gave up after a single failure, without knowing whether the customer had paid.",
    refused: ({ status }) => `A valid payment ended with ${status} instead of its receipt.`,
    "no-answer": ({ withinUs }) =>
      `Your handler gave no answer in the ${duration(withinUs)} that the customer waits.`,
    "no-receipt": () =>
      "The answer says that the payment worked, but does not contain its receipt.",
    "keyless-accepted": () =>
      "A request with no key was accepted, and nothing would protect its retry.",
    "change-accepted": () => "A known key came with another amount, and your code accepted it.",
    "order-unpaid": () => "An order was created, and the customer [bad:never paid] for it.",
  },
  {
    unreadable: ({ line }) =>
      `Questo non è JavaScript valido${line ? `, alla **riga ${line}**` : ""}:`,
    missing: ({ names }) => `Non c'è una funzione da provare: chiama la tua ${names}.`,
    threw: ({ line }) =>
      `Il tuo codice ha lanciato un errore${line ? ` alla **riga ${line}**` : ""}:`,
    "never-settles": () =>
      "La tua funzione non finisce mai: aspetta una promise che non si risolve.",
    "endless-retries": ({ attempts }) =>
      `Dopo ${attempts} tentativi il tuo codice stava ancora riprovando: serve un limite.`,
    "log-flood": ({ lines }) =>
      `Il tuo codice ha scritto oltre ${number(lines)} righe di log ed è stato fermato: cerca un ciclo infinito.`,
    restless: () =>
      "Il tuo codice continuava ad avviare timer o richieste ed è stato fermato: cerca un ciclo infinito.",
    broke: ({ property }) => properties()[property] ?? property,
    "no-request": () => "La tua funzione è finita senza inviare una richiesta con `fetch`.",
    "no-response": () =>
      "Il server risponde 200, ma la tua funzione non restituisce quella risposta.",
    "not-retried": ({ status }) =>
      `Il tuo codice ha rinunciato dopo un ${status ?? "errore di rete"}, e un secondo tentativo sarebbe riuscito.`,
    retried: ({ status }) =>
      `Il tuo codice ha riprovato dopo un ${status}, che ${status === 200 ? "è un successo" : "la stessa richiesta riceverà di nuovo"}.`,
    "too-few-attempts": ({ attempts }) =>
      `Con un server che risponde sempre 503, il tuo codice fa ${counted(attempts, "tentativo", "tentativi")}: non basta per vederne le attese.`,
    "no-growth": ({ firstUs, longestUs }) =>
      `Le tue attese non crescono: in media la prima è di ${duration(firstUs)} e la più lunga di ${duration(longestUs)}.`,
    "wait-shrinks": ({ fromUs, toUs }) =>
      `La tua attesa media scende da ${duration(fromUs)} a ${duration(toUs)} invece di crescere.`,
    "no-jitter": ({ spreadUs }) =>
      `Le tue attese variano di ${duration(spreadUs)} da un'esecuzione all'altra: i client che falliscono insieme tornano insieme.`,
    "too-early": ({ askedUs, waitedUs }) =>
      `\`Retry-After\` chiedeva ${duration(askedUs)}, e il tuo codice è tornato dopo ${duration(waitedUs)}.`,
    "no-amount": () => "Il tuo codice non ha inviato l'importo che doveva pagare.",
    "no-key": () =>
      "Il retry non aveva una `Idempotency-Key`, e la banca ha [bad:addebitato due volte].",
    "key-changed": () =>
      "Il retry aveva una chiave nuova e sembrava un nuovo pagamento: la banca ha [bad:addebitato due volte].",
    "key-shared": () =>
      "Due pagamenti diversi avevano [bad:la stessa chiave], e il server scambia l'uno per un retry dell'altro.",
    "not-awaited": () =>
      "La tua funzione è finita prima della risposta del server: manca un `await` o un `return`.",
    "gave-up": () =>
      "Il tuo codice ha rinunciato al primo errore, senza sapere se il cliente avesse pagato.",
    refused: ({ status }) =>
      `Un pagamento valido è finito con un ${status} invece che con la sua ricevuta.`,
    "no-answer": ({ withinUs }) =>
      `Il tuo handler non ha risposto entro i ${duration(withinUs)} di attesa del cliente.`,
    "no-receipt": () =>
      "La risposta dice che il pagamento è riuscito, ma non ne contiene la ricevuta.",
    "keyless-accepted": () =>
      "Una richiesta senza chiave è stata accettata, e niente proteggerebbe il suo retry.",
    "change-accepted": () =>
      "Una chiave nota è arrivata con un altro importo, e il tuo codice l'ha accettata.",
    "order-unpaid": () => "È stato creato un ordine che il cliente [bad:non ha mai pagato].",
  },
);

/** `names` says what the learner's function may be called. */
export function flawText(flaw: Flaw, names: string): string {
  return word(flaws(), { ...flaw, names });
}

export const mishapText = bilingual<Record<NonNullable<Outcome["mishap"]>, string>>(
  {
    "endless-loop":
      "Your code ran for 2 seconds without a pause and was stopped: look for an endless loop. The clock moves only while you `await` a timer or a request.",
    "too-slow": "Your code was still computing after 20 seconds and was stopped.",
    "too-long": `The code is longer than the limit of ${CODE_CHARS_MAX / 1000},000 characters.`,
    "no-sandbox": "This browser did not start the sandbox, so the code was not run.",
    garbled: "Your code interfered with the grader, so there is no result.",
  },
  {
    "endless-loop":
      "Il tuo codice ha girato per 2 secondi senza pause ed è stato fermato: cerca un ciclo infinito. L'orologio avanza solo durante l'`await` di un timer o di una richiesta.",
    "too-slow": "Dopo 20 secondi il tuo codice stava ancora calcolando, ed è stato fermato.",
    "too-long": `Il codice supera il limite di ${CODE_CHARS_MAX / 1000}.000 caratteri.`,
    "no-sandbox": "Questo browser non ha avviato la sandbox, e il codice non è stato eseguito.",
    garbled: "Il tuo codice ha interferito con le verifiche, e non c'è un risultato.",
  },
);
