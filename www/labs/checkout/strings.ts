import { counted } from "../../i18n/format";
import { bilingual } from "../../i18n/language";
import type { StoryText } from "../../lab-kit/faults/spec";
import type { LabText } from "../../lab-kit/page";

export const labText = bilingual<LabText>(
  {
    title: "Checkout",
    presets: {
      sequential: {
        name: "Three steps in a row",
        question: "Pay, create the order, send the email. What if the shop crashes halfway?",
      },
      textbook: {
        name: "Pay, then enqueue",
        question: "The textbook recipe pays and then queues the order. Is the gap closed?",
      },
      redelivery: {
        name: "The message comes twice",
        question: "A queue delivers at least once. Who stops the second order?",
      },
      "mail-down": {
        name: "The email provider is down",
        question: "The email keeps failing. Where does its message go?",
      },
      "email-twice": {
        name: "The email that goes twice",
        question: "Can any design promise that an email goes out only once?",
      },
    },
    params: {
      design: {
        label: "Design",
        choices: {
          sequential: "sequential",
          "pay-then-enqueue": "pay, then enqueue",
          outbox: "outbox",
        },
      },
      "forward-key": { label: "Pass the key to the bank" },
      recovery: { label: "Recovery job" },
      dedupe: { label: "Idempotent consumer" },
      dlq: { label: "DLQ and redrive" },
      "email-key": { label: "Email provider takes keys" },
      customers: { label: "Customers" },
      "spread-ms": { label: "Customers arrive over" },
      crash: { label: "Crashes per step" },
      "walk-away": { label: "Leave after a crash" },
      "lose-response": { label: "Responses lost" },
      "lose-email": { label: "Emails that fail" },
      "lease-ms": { label: "Lease" },
      consumers: { label: "Consumers" },
      receives: { label: "Receive limit" },
      "visibility-ms": { label: "Visibility timeout" },
      "follow-up": { label: "Ask once more, much later" },
    },
    metrics: {
      complete: "complete",
      doubleCharged: "charged twice",
      paidNoOrder: "paid, no order",
      duplicateOrders: "two orders",
      missingEmails: "no email",
      duplicateEmails: "two emails",
      unpaid: "never paid",
      crashes: "crashes",
      recoveries: "recoveries",
      deadLettered: "moves to the DLQ",
    },
  },
  {
    title: "Checkout",
    presets: {
      sequential: {
        name: "Tre passi in fila",
        question: "Paga, crea l'ordine, manda l'email. E se il negozio va in crash a metà?",
      },
      textbook: {
        name: "Paga, poi accoda",
        question: "La ricetta da manuale paga e poi accoda l'ordine. Il buco è chiuso?",
      },
      redelivery: {
        name: "Il messaggio arriva due volte",
        question: "Una coda consegna almeno una volta. Chi ferma il secondo ordine?",
      },
      "mail-down": {
        name: "Il provider email è giù",
        question: "L'email continua a fallire. Dove finisce il suo messaggio?",
      },
      "email-twice": {
        name: "L'email che parte due volte",
        question: "Si può promettere che un'email parta una volta sola?",
      },
    },
    params: {
      design: {
        label: "Soluzione",
        choices: {
          sequential: "sequenziale",
          "pay-then-enqueue": "paga, poi accoda",
          outbox: "outbox",
        },
      },
      "forward-key": { label: "Passa la chiave alla banca" },
      recovery: { label: "Job di recupero" },
      dedupe: { label: "Consumer idempotente" },
      dlq: { label: "DLQ e redrive" },
      "email-key": { label: "Il provider email usa chiavi" },
      customers: { label: "Clienti" },
      "spread-ms": { label: "I clienti arrivano in" },
      crash: { label: "Crash per passo" },
      "walk-away": { label: "Via dopo un crash" },
      "lose-response": { label: "Risposte perse" },
      "lose-email": { label: "Email che falliscono" },
      "lease-ms": { label: "Lease" },
      consumers: { label: "Consumer" },
      receives: { label: "Limite di consegne" },
      "visibility-ms": { label: "Visibility timeout" },
      "follow-up": { label: "Un ultimo tentativo, più tardi" },
    },
    metrics: {
      complete: "completi",
      doubleCharged: "addebiti doppi",
      paidNoOrder: "senza ordine",
      duplicateOrders: "ordini doppi",
      missingEmails: "senza email",
      duplicateEmails: "email doppie",
      unpaid: "mai pagati",
      crashes: "crash",
      recoveries: "recuperi",
      deadLettered: "ingressi in DLQ",
    },
  },
);

export const text = bilingual(
  {
    legend:
      "Each [request:checkout] takes three steps to be [good:complete]. A [fault:crash or failure] drops it into the pit below, where it [wait:waits] for a retry or for the design to lift it out. If nobody comes, it is [bad:left half done]. Click a bag for its story.",
    picture:
      "Checkouts pass through payment, order and email, and fall into a pit where one is interrupted. The list that follows gives each one's outcome.",
    zones: [
      "1 Pay",
      "2 Order",
      "3 Email",
      "Not\npaid",
      "Paid,\nno order",
      "Order,\nno email",
      "Complete",
      "Done twice",
    ],
    recovery: "recovery",
    redelivery: "redelivery",
    outcome: (customer: number, charges: number, orders: number, emails: number) =>
      `Customer ${customer}: ${counted(charges, "charge", "charges")}, ${counted(orders, "order", "orders")}, ${counted(emails, "email", "emails")}`,
  },
  {
    legend:
      "Ogni [request:checkout] è [good:completo] dopo tre passi. Un [fault:crash o un errore] lo fa cadere nella buca sotto, dove [wait:aspetta] un retry o che qualcuno lo ripeschi. Se non arriva nessuno, [bad:resta a metà]. Clicca una borsa per la sua storia.",
    picture:
      "I checkout passano per pagamento, ordine ed email, e cadono in una buca se vengono interrotti. L'elenco che segue dà l'esito di ciascuno.",
    zones: [
      "1 Paga",
      "2 Ordine",
      "3 Email",
      "Non\npagato",
      "Pagato,\nsenza ordine",
      "Ordine,\nsenza email",
      "Completi",
      "Fatti due volte",
    ],
    recovery: "recupero",
    redelivery: "riconsegna",
    outcome: (customer, charges, orders, emails) =>
      `Cliente ${customer}: ${counted(charges, "addebito", "addebiti")}, ${counted(orders, "ordine", "ordini")}, ${emails} email`,
  },
);

export const storyText = bilingual<StoryText>(
  {
    tab: "One checkout",
    properties: {
      "charged-at-most-once": {
        name: "Charged at most once",
        broken: "the bank takes the money a second time for the same basket.",
        goal: "make this shop charge twice.",
      },
      "confirmed-means-charged": {
        name: "Confirmed means charged",
        broken: "the customer is told that the basket is paid, but the bank never charged it.",
        goal: "get a receipt without a charge.",
      },
      "payment-ends-with-order": {
        name: "Every payment has an order",
        broken: "the money is taken, and from here on nothing creates the order.",
        goal: "take the money and leave no order.",
      },
      "ordered-at-most-once": {
        name: "At most one order",
        broken: "the same basket becomes a second order.",
        goal: "turn one basket into two orders.",
      },
      "order-is-emailed": {
        name: "At least one email",
        broken: "the order exists, and from here on nothing sends its email.",
        goal: "create an order that is never emailed.",
      },
      "answered-eventually": {
        name: "An answer in the end",
        broken: "the faults are over, yet the customer still gets no confirmation.",
        goal: "leave the customer without an answer for good.",
      },
    },
    designs: {
      sequential: "Three steps in a row",
      "pay-then-enqueue": "Pay, then enqueue (the textbook recipe)",
      "key-not-forwarded": "Outbox, key kept from the bank",
      "no-recovery": "Outbox without recovery",
      "no-dedupe": "Outbox, consumer not idempotent",
      "no-dlq": "Outbox without a DLQ",
      outbox: "Outbox with every defence",
    },
  },
  {
    tab: "Un checkout",
    properties: {
      "charged-at-most-once": {
        name: "Al massimo un addebito",
        broken: "la banca preleva una seconda volta per lo stesso carrello.",
        goal: "fai pagare il cliente due volte.",
      },
      "confirmed-means-charged": {
        name: "Se confermato, è addebitato",
        broken: "al cliente risulta pagato un carrello che la banca non ha mai addebitato.",
        goal: "ottieni una ricevuta senza addebito.",
      },
      "payment-ends-with-order": {
        name: "Ogni pagamento ha un ordine",
        broken: "i soldi sono stati presi, e da qui in poi nessuno crea l'ordine.",
        goal: "prendi i soldi senza creare l'ordine.",
      },
      "ordered-at-most-once": {
        name: "Al massimo un ordine",
        broken: "lo stesso carrello diventa un secondo ordine.",
        goal: "trasforma un carrello in due ordini.",
      },
      "order-is-emailed": {
        name: "Almeno un'email",
        broken: "l'ordine esiste, e da qui in poi nessuno manda la sua email.",
        goal: "crea un ordine che resti senza email.",
      },
      "answered-eventually": {
        name: "Prima o poi un esito",
        broken: "i guasti sono finiti, ma il cliente non riceve ancora una conferma.",
        goal: "lascia il cliente per sempre senza un esito.",
      },
    },
    designs: {
      sequential: "Tre passi in fila",
      "pay-then-enqueue": "Paga, poi accoda (la ricetta da manuale)",
      "key-not-forwarded": "Outbox, chiave non passata alla banca",
      "no-recovery": "Outbox senza recupero",
      "no-dedupe": "Outbox, consumer non idempotente",
      "no-dlq": "Outbox senza DLQ",
      outbox: "Outbox con tutte le difese",
    },
  },
);
