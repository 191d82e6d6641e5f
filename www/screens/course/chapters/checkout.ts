import type { CheckoutFact } from "#core";
import { bilingual } from "../../../i18n/language";
import { checkoutFaultViews, checkout as checkoutLab, checkoutSides } from "../../../labs/checkout";
import { payments, paymentsSides } from "../../../labs/payments";
import { type Chapter, during, experiment, type Line } from "../step";

const on = during<CheckoutFact>;
const charge: Line<CheckoutFact> = [
  "await charge(cart.total, key);",
  on("charge", "charged", "already-charged", "approved"),
];

const payThenEnqueue: Line<CheckoutFact>[] = [
  [" "],
  charge,
  ["await queue.push({ cart, key });", on("publish")],
  [" "],
];
const outbox: Line<CheckoutFact>[] = [
  ["await db.saveIntent(cart, key);", on("intent-saved")],
  charge,
  ["await db.markPaidWithOutbox(key);", on("outbox-saved", "publish")],
  ["every(3000, finishUnpaidIntents);", on("recovering")],
];

export const checkout: Chapter = {
  text: bilingual(
    { title: "Checkout", blurb: "Pay, order, email: all of it together, with crashes in between." },
    { title: "Checkout", blurb: "Pagamento, ordine, email: tutto insieme, con i crash nel mezzo." },
  ),
  steps: [
    experiment({
      name: "three-steps",
      page: checkoutLab,
      query: "preset=sequential&b.design=pay-then-enqueue&walk-away=0",
      show: { stage: checkoutSides },
      predict: { side: "a", metric: "doubleCharged", upTo: [0] },
      text: bilingual(
        {
          title: "Three steps in a row",
          setup:
            "Side A pays, creates the order and sends the email, in one function. Side B is the textbook fix: pay with a key, then queue the rest. Servers [fault:crash] between steps, and customers try again.",
          question: "Does side A charge anybody twice?",
          options: ["No, a crash undoes the payment", "Yes"],
          explain: (a, b) =>
            `[bad:Charged twice]: ${a("doubleCharged")} against ${b("doubleCharged")}. [bad:Duplicate orders]: ${a("duplicateOrders")} against ${b("duplicateOrders")}. A crash undoes nothing, and a retry starts again from the top. Side B's payment and order are safe to repeat, but it has a gap of its own: that comes next.`,
        },
        {
          title: "Tre passi in fila",
          setup:
            "Il lato A paga, crea l'ordine e manda l'email in un'unica funzione. Il lato B è il rimedio da manuale: paga con una chiave e mette il resto in coda. I server vanno in [fault:crash] tra un passo e l'altro, e i clienti riprovano.",
          question: "Sul lato A, qualcuno paga due volte?",
          options: ["No, il crash annulla il pagamento", "Sì"],
          explain: (a, b) =>
            `[bad:Addebiti doppi]: ${a("doubleCharged")} contro ${b("doubleCharged")}. [bad:Ordini doppi]: ${a("duplicateOrders")} contro ${b("duplicateOrders")}. Un crash non annulla niente, e il retry riparte da capo. Sul lato B pagamento e ordine si possono ripetere senza danni, ma resta un buco: lo vedrai al prossimo passo.`,
        },
      ),
    }),
    experiment({
      name: "outbox",
      flavour: "beyond",
      page: checkoutLab,
      query: "preset=textbook&customers=1&crash=0&faults=walk-away.after-charge.1.1",
      show: { story: checkoutFaultViews, code: { a: payThenEnqueue, b: outbox } },
      predict: { side: "a", metric: "paidNoOrder", upTo: [0] },
      text: bilingual(
        {
          title: "The customer walks away",
          setup:
            "Now side A is the textbook fix. The server [fault:crashes] right after the charge, and this customer closes the tab instead of retrying. Side B wrote down what it meant to do before charging.",
          question: "Does side A's customer get an order?",
          options: ["Yes, the queue takes care of it", "No, only the charge"],
          explain: (a, b) =>
            `[bad:Paid with no order]: ${a("paidNoOrder")} against ${b("paidNoOrder")}. The message never reached the queue, and nobody was left to retry. Side B's recovery job finds the unfinished intent, repeats the charge under the same key, and carries on.`,
        },
        {
          title: "Il cliente se ne va",
          setup:
            "Ora il lato A è il rimedio da manuale. Il server va in [fault:crash] subito dopo l'addebito, e questo cliente chiude la scheda invece di riprovare. Il lato B ha annotato le sue intenzioni prima di addebitare.",
          question: "Il cliente del lato A ottiene il suo ordine?",
          options: ["Sì, ci pensa la coda", "No, solo l'addebito"],
          explain: (a, b) =>
            `[bad:Pagati senza ordine]: ${a("paidNoOrder")} contro ${b("paidNoOrder")}. Il messaggio non è mai arrivato in coda, e non c'era più nessuno a riprovare. Sul lato B un job di recupero trova l'intento incompiuto, ripete l'addebito con la stessa chiave e prosegue.`,
        },
      ),
    }),
    experiment({
      name: "exercise",
      page: payments,
      query: "preset=exercise",
      show: { stage: paymentsSides },
      predict: { side: "b", metric: "confirmed", upTo: [900, 985] },
      text: bilingual(
        {
          title: "The whole exercise",
          setup:
            "1,000 customers, and 30% of responses [fault:lost] after the charge. Each has 5 attempts, with backoff and jitter. Side B sends a stable key. This is the client that you will write next.",
          question: "How many of side B's customers see their payment confirmed?",
          options: ["900 at most", "From 901 to 985", "More than 985"],
          explain: (a, b) =>
            `[good:Confirmed]: ${b("confirmed")}, since five failures in a row have a chance of 0.3⁵, about 0.24%. [money:Charges]: ${b("charges")} with the key, ${a("charges")} without. Retries make success very likely, never certain; the key makes them safe.`,
        },
        {
          title: "L'esercizio completo",
          setup:
            "1000 clienti, e il 30% delle risposte [fault:perse] dopo l'addebito. Ognuno ha 5 tentativi, con backoff e jitter. Il lato B invia una chiave stabile. È il client che scriverai tra poco.",
          question: "Quanti clienti del lato B vedono confermato il pagamento?",
          options: ["Al massimo 900", "Da 901 a 985", "Più di 985"],
          explain: (a, b) =>
            `[good:Confermati]: ${b("confirmed")}, perché cinque errori di fila hanno probabilità 0,3⁵, circa lo 0,24%. [money:Addebiti]: ${b("charges")} con la chiave, ${a("charges")} senza. I retry rendono il successo molto probabile, mai certo; la chiave li rende sicuri.`,
        },
      ),
    }),
  ],
};
