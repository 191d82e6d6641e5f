import { bilingual } from "../../i18n/language";
import type { StoryText } from "../../lab-kit/faults/spec";
import type { LabText } from "../../lab-kit/page";
import type { Harm } from "./fates";

export const labText = bilingual<LabText>(
  {
    title: "Webhooks",
    presets: {
      naive: {
        name: "A trusting receiver",
        question: "Events come late, twice, out of order or forged. Which orders end up right?",
      },
      forgery: {
        name: "No signature check",
        question: "Anyone can call the endpoint. Who really sent this event?",
      },
      replay: {
        name: "No timestamp check",
        question: "The signature is genuine, but a month old. Should it pass?",
      },
      duplicates: {
        name: "No deduplication",
        question: "The provider missed the 200 and sends the event again. What then?",
      },
      "out-of-order": {
        name: "Applies stale events",
        question: "What if “paid” arrives after “delivered”?",
      },
      "early-2xx": {
        name: "2xx before storing",
        question: "The receiver says 200 and then crashes. Who still has the event?",
      },
      "slow-handler": {
        name: "2xx after slow work",
        question: "Should the provider wait while the receiver does the work?",
      },
      "parsed-body": {
        name: "Verifying parsed JSON",
        question: "Same JSON, other bytes. Does the signature still match?",
      },
    },
    params: {
      verify: { label: "Signature" },
      "raw-body": { label: "Verify the raw body" },
      "check-time": { label: "Check the timestamp" },
      dedupe: { label: "Dedupe" },
      "skip-stale": { label: "Skip stale" },
      answer: {
        label: "Answer 2xx",
        choices: {
          "before-storing": "before storing",
          "after-storing": "after storing",
          "after-processing": "after the work",
        },
      },
      orders: { label: "Orders" },
      events: { label: "Events for each order" },
      "spread-ms": { label: "Orders start over" },
      "gap-ms": { label: "Between events" },
      "lose-request": { label: "Deliveries lost" },
      "lose-response": { label: "Answers lost" },
      duplicate: { label: "Sent twice" },
      late: { label: "Held back" },
      tamper: { label: "Orders forged" },
      replay: { label: "Orders replayed" },
      crash: { label: "Crashes before storing" },
      "work-min-ms": { label: "Fastest work" },
      "work-max-ms": { label: "Slowest work" },
      "follow-up": { label: "Resend what was given up on" },
    },
    metrics: {
      ordersRight: "orders right",
      events: "events",
      deliveries: "attempts",
      timeouts: "timeouts",
      attacks: "sent by the forger",
      applied: "applied",
      appliedTwice: "applied twice",
      appliedStale: "went back",
      appliedForged: "forged",
      appliedReplay: "replayed",
      lost: "lost",
      missed: "never accepted",
      badSignature: "wrong signatures",
      tooOld: "old timestamps",
      duplicateIgnored: "duplicates ignored",
      staleIgnored: "stale events ignored",
      dropped: "lost on the way",
      crashed: "crashes",
    },
  },
  {
    title: "Webhook",
    presets: {
      naive: {
        name: "Un ricevente ingenuo",
        question: "Eventi in ritardo, doppi, fuori ordine o falsi. Quali ordini restano corretti?",
      },
      forgery: {
        name: "Senza verifica della firma",
        question: "Chiunque può chiamare l'endpoint. Chi ha mandato davvero l'evento?",
      },
      replay: {
        name: "Senza verifica del timestamp",
        question: "La firma è autentica, ma ha un mese. Deve passare?",
      },
      duplicates: {
        name: "Senza deduplica",
        question: "Il provider non riceve il 200 e rimanda l'evento. E adesso?",
      },
      "out-of-order": {
        name: "Applica gli eventi superati",
        question: "E se «pagato» giunge dopo «spedito»?",
      },
      "early-2xx": {
        name: "2xx prima di salvare",
        question: "Il ricevente risponde 200 e poi va in crash. Chi ha ancora l'evento?",
      },
      "slow-handler": {
        name: "2xx dopo un lavoro lento",
        question: "Il provider deve aspettare che il ricevente finisca il lavoro?",
      },
      "parsed-body": {
        name: "Verifica sul JSON già letto",
        question: "Stesso JSON, altri byte. La firma corrisponde ancora?",
      },
    },
    params: {
      verify: { label: "Firma" },
      "raw-body": { label: "Verifica il body grezzo" },
      "check-time": { label: "Verifica il timestamp" },
      dedupe: { label: "Dedup" },
      "skip-stale": { label: "Scarta i superati" },
      answer: {
        label: "Risponde 2xx",
        choices: {
          "before-storing": "prima di salvare",
          "after-storing": "dopo aver salvato",
          "after-processing": "a lavoro finito",
        },
      },
      orders: { label: "Ordini" },
      events: { label: "Eventi per ordine" },
      "spread-ms": { label: "Gli ordini partono in" },
      "gap-ms": { label: "Tra due eventi" },
      "lose-request": { label: "Consegne perse" },
      "lose-response": { label: "Risposte perse" },
      duplicate: { label: "Inviati due volte" },
      late: { label: "Trattenuti" },
      tamper: { label: "Ordini falsificati" },
      replay: { label: "Ordini con replay" },
      crash: { label: "Crash prima di salvare" },
      "work-min-ms": { label: "Lavoro più rapido" },
      "work-max-ms": { label: "Lavoro più lento" },
      "follow-up": { label: "Rimanda gli eventi abbandonati" },
    },
    metrics: {
      ordersRight: "ordini corretti",
      events: "eventi",
      deliveries: "tentativi",
      timeouts: "timeout",
      attacks: "invii del falsario",
      applied: "applicati",
      appliedTwice: "applicati due volte",
      appliedStale: "passi indietro",
      appliedForged: "falsi",
      appliedReplay: "replay",
      lost: "persi",
      missed: "mai accettati",
      badSignature: "firme errate",
      tooOld: "timestamp scaduti",
      duplicateIgnored: "duplicati ignorati",
      staleIgnored: "eventi superati ignorati",
      dropped: "persi per strada",
      crashed: "crash",
    },
  },
);

export const text = bilingual(
  {
    legend:
      "[request:Events], [retry:duplicates], [wait:late events] and [bad:the forger's messages] fall towards the shop's orders. Each defence is a sieve, on or off. Click an order for its story.",
    crashLegend: "A cross is a [fault:crash] of the receiver.",
    picture:
      "Envelopes fall through the receiver's defences onto the orders. Each order is a button that gives its state.",
    firstOf: (shown: string, total: string) => `First ${shown} of ${total}`,
    openStory: (order: number, state: string) => `#${order}, ${state}: open this order's story`,
    storyOf: (order: number, side: string) => `Order ${order}, side ${side}`,
    sieves: {
      verify: "Right signature",
      "check-time": "Recent timestamp",
      dedupe: "New event id",
      answer: "Store, then 2xx",
      "skip-stale": "Not stale",
    },
    parsedSignature: "Signature, parsed",
    harms: {
      appliedForged: "forged",
      appliedReplay: "replayed",
      appliedTwice: "twice",
      appliedStale: "stale",
      lost: "lost",
      missed: "missed",
    } satisfies Record<Harm, string>,
  },
  {
    legend:
      "[request:Eventi], [retry:duplicati], [wait:ritardatari] e [bad:messaggi del falsario] cadono sugli ordini del negozio. Ogni difesa è un setaccio, acceso o spento. Clicca un ordine per la sua storia.",
    crashLegend: "Una croce è un [fault:crash] del ricevente.",
    picture:
      "Le buste cadono sugli ordini attraverso le difese del ricevente. Ogni ordine è un pulsante che ne dice lo stato.",
    firstOf: (shown, total) => `Primi ${shown} su ${total}`,
    openStory: (order, state) => `#${order}, ${state}: apri la storia di questo ordine`,
    storyOf: (order, side) => `Ordine ${order}, lato ${side}`,
    sieves: {
      verify: "Firma valida",
      "check-time": "Timestamp recente",
      dedupe: "Id mai visto",
      answer: "Salva, poi 2xx",
      "skip-stale": "Non superato",
    },
    parsedSignature: "Firma sul JSON letto",
    harms: {
      appliedForged: "falso",
      appliedReplay: "replay",
      appliedTwice: "doppio",
      appliedStale: "indietro",
      lost: "perso",
      missed: "mancato",
    },
  },
);

export const storyText = bilingual<StoryText>(
  {
    tab: "One order",
    properties: {
      "no-forged-event": {
        name: "Nothing forged",
        broken: "the receiver applies an event that the forger sent.",
        goal: "get the forger's event applied.",
      },
      "applied-at-most-once": {
        name: "Applied at most once",
        broken: "the same event takes effect a second time.",
        goal: "make this shop apply an event twice.",
      },
      "no-stale-event": {
        name: "Nothing stale",
        broken: "an older event overwrites a newer one, and the order goes backwards.",
        goal: "make an order go backwards.",
      },
      "no-event-lost": {
        name: "No event lost",
        broken: "the provider has its 2xx and stops sending, but the event never takes effect.",
        goal: "make an acknowledged event vanish.",
      },
      "accepted-eventually": {
        name: "Accepted in the end",
        broken: "the faults are over, yet a genuine event is still refused.",
        goal: "get a genuine event refused for good.",
      },
    },
    designs: {
      "no-signature": "No signature check",
      "parsed-body": "Verifies parsed JSON",
      "no-timestamp": "No timestamp check",
      "no-dedupe": "No deduplication",
      "no-ordering": "Applies stale events",
      "early-2xx": "2xx before storing",
      inbox: "Verify, store, 2xx, process",
    },
  },
  {
    tab: "Un ordine",
    properties: {
      "no-forged-event": {
        name: "Nessun falso",
        broken: "il ricevente applica un evento mandato dal falsario.",
        goal: "fai applicare l'evento del falsario.",
      },
      "applied-at-most-once": {
        name: "Al massimo una volta",
        broken: "lo stesso evento ha effetto una seconda volta.",
        goal: "fai applicare un evento due volte.",
      },
      "no-stale-event": {
        name: "Nessun passo indietro",
        broken: "un evento vecchio ne sovrascrive uno più recente, e l'ordine torna indietro.",
        goal: "fai tornare indietro un ordine.",
      },
      "no-event-lost": {
        name: "Nessun evento perso",
        broken: "il provider ha il suo 2xx e smette di inviare, ma l'evento non avrà mai effetto.",
        goal: "fai sparire un evento già confermato.",
      },
      "accepted-eventually": {
        name: "Prima o poi accettato",
        broken: "i guasti sono finiti, ma un evento autentico viene ancora rifiutato.",
        goal: "fai rifiutare per sempre un evento autentico.",
      },
    },
    designs: {
      "no-signature": "Senza verifica della firma",
      "parsed-body": "Verifica il JSON già letto",
      "no-timestamp": "Senza verifica del timestamp",
      "no-dedupe": "Senza deduplica",
      "no-ordering": "Applica gli eventi superati",
      "early-2xx": "2xx prima di salvare",
      inbox: "Verifica, salva, 2xx, elabora",
    },
  },
);
