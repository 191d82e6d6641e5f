import { bilingual } from "../../i18n/language";
import type { LabText } from "../../lab-kit/page";

export const labText = bilingual<LabText>(
  {
    title: "Herd",
    presets: {
      jitter: {
        name: "Backoff against jitter",
        question: "A crowd reaches one server together. Does a little randomness help?",
      },
      naive: {
        name: "The naive retry",
        question: "The server is full. Why not just try again at once?",
      },
      "retry-after": {
        name: "Retry-After, to the letter",
        question: "The server says when to come back. What if everyone does, on the dot?",
      },
      budget: {
        name: "A freeze, and a retry budget",
        question: "The server freezes for a while. Do the retries ever let it recover?",
      },
      breaker: {
        name: "A freeze, and a circuit breaker",
        question: "Would it be better to stop calling altogether?",
      },
      "drop-expired": {
        name: "A freeze, and dropped work",
        question: "Can the server save itself by skipping work that nobody will wait for?",
      },
      "naive-wins": {
        name: "When naive beats textbook",
        question: "After an outage, can patient clients do more harm than hasty ones?",
      },
      million: {
        name: "A million clients",
        question: "Does jitter still work when the crowd is the size of a city?",
      },
    },
    params: {
      obey: {
        label: "Retry-After",
        choices: { ignore: "ignored", exact: "exactly", jittered: "plus backoff" },
      },
      clients: { label: "Clients" },
      "spread-ms": { label: "They arrive within" },
      rate: { label: "New clients" },
      "duration-ms": { label: "New clients come for" },
      workers: { label: "Workers" },
      queue: { label: "Queue places" },
      "service-ms": { label: "Work for one request" },
      "drop-expired": {
        label: "Drop",
        choices: { off: "nothing", on: "expired work", early: "doomed work" },
      },
      outage: {
        label: "Outage",
        choices: { none: "none", refuse: "refuses all", freeze: "freezes" },
      },
      "outage-start-ms": { label: "Outage starts" },
      "outage-end-ms": { label: "Outage ends" },
      "retry-after-s": { label: "Retry-After", zero: "none" },
      guard: { label: "Guard", choices: { none: "none", budget: "budget", breaker: "breaker" } },
      "budget-tokens": { label: "Budget: tokens" },
      "budget-percent": { label: "Budget: retries per 100 clients" },
      "breaker-window": { label: "Breaker: attempts remembered" },
      "breaker-open-ms": { label: "Breaker opens for" },
    },
    metrics: {
      clients: "clients",
      served: "served",
      gaveUp: "gave up",
      requests: "requests",
      retryPeak: "retry peak",
      wasted: "wasted",
      recovered: "recovered",
      dropped: "dropped",
      heldBack: "stopped by the guard",
      latecomers: "arrived in the last 10 s",
      lastServedMs: "ms to the last success",
    },
  },
  {
    title: "Folla",
    presets: {
      jitter: {
        name: "Backoff contro jitter",
        question: "Una folla arriva insieme su un solo server. Un po' di caso aiuta?",
      },
      naive: {
        name: "Il retry ingenuo",
        question: "Il server è pieno. Perché non riprovare subito?",
      },
      "retry-after": {
        name: "Retry-After alla lettera",
        question: "Il server dice quando tornare. E se tornano tutti, puntuali?",
      },
      budget: {
        name: "Un blocco e un budget di retry",
        question: "Il server si blocca per un po'. I retry lo lasceranno mai ripartire?",
      },
      breaker: {
        name: "Un blocco e un circuit breaker",
        question: "E se fosse meglio smettere del tutto di chiamare?",
      },
      "drop-expired": {
        name: "Un blocco e il lavoro scartato",
        question: "Il server può salvarsi saltando il lavoro che nessuno aspetterà?",
      },
      "naive-wins": {
        name: "Se l'ingenuo batte il manuale",
        question: "Dopo un guasto, i client pazienti possono fare più danni di quelli frettolosi?",
      },
      million: {
        name: "Un milione di client",
        question: "Il jitter funziona ancora se la folla è grande come una città?",
      },
    },
    params: {
      obey: {
        label: "Retry-After",
        choices: { ignore: "ignorato", exact: "alla lettera", jittered: "più backoff" },
      },
      clients: { label: "Client" },
      "spread-ms": { label: "Arrivano entro" },
      rate: { label: "Nuovi client" },
      "duration-ms": { label: "I nuovi client arrivano per" },
      workers: { label: "Worker" },
      queue: { label: "Posti in coda" },
      "service-ms": { label: "Lavoro per una richiesta" },
      "drop-expired": {
        label: "Scarta",
        choices: { off: "niente", on: "se scaduta", early: "se tardiva" },
      },
      outage: {
        label: "Guasto",
        choices: { none: "nessuno", refuse: "rifiuta tutto", freeze: "si blocca" },
      },
      "outage-start-ms": { label: "Inizio del guasto" },
      "outage-end-ms": { label: "Fine del guasto" },
      "retry-after-s": { label: "Retry-After", zero: "assente" },
      guard: { label: "Freno", choices: { none: "nessuno", budget: "budget", breaker: "breaker" } },
      "budget-tokens": { label: "Budget: token" },
      "budget-percent": { label: "Budget: retry ogni 100 client" },
      "breaker-window": { label: "Breaker: tentativi ricordati" },
      "breaker-open-ms": { label: "Breaker aperto per" },
    },
    metrics: {
      clients: "client",
      served: "serviti",
      gaveUp: "rinunce",
      requests: "richieste",
      retryPeak: "picco di retry",
      wasted: "sprecate",
      recovered: "ripartito",
      dropped: "scartate",
      heldBack: "fermati dal freno",
      latecomers: "arrivati negli ultimi 10 s",
      lastServedMs: "ms all'ultimo successo",
    },
  },
);
