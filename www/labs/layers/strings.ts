import { counted } from "../../i18n/format";
import { bilingual } from "../../i18n/language";
import type { LabText } from "../../lab-kit/page";

export const labText = bilingual<LabText>(
  {
    title: "Layers",
    presets: {
      down: {
        name: "The database is down",
        question: "Each service retries a few times. How many calls reach the database?",
      },
      flaky: {
        name: "The database is flaky",
        question: "When failures are occasional, what do the extra layers of retries buy?",
      },
    },
    params: {
      "retry-at": {
        label: "Who retries",
        choices: { every: "every service", top: "the first only", bottom: "the last only" },
      },
      layers: { label: "Services" },
      fail: { label: "Database failures" },
      clients: { label: "Users" },
    },
    metrics: {
      clients: "users",
      served: "served",
      gaveUp: "gave up",
      calls: "database calls, all users",
      callsEach: "database calls a user",
      longestMs: "longest wait (ms)",
    },
  },
  {
    title: "Strati",
    presets: {
      down: {
        name: "Il database è giù",
        question: "Ogni servizio riprova qualche volta. Quante chiamate arrivano al database?",
      },
      flaky: {
        name: "Il database è instabile",
        question: "Se gli errori sono occasionali, a che servono tanti strati di retry?",
      },
    },
    params: {
      "retry-at": {
        label: "Chi riprova",
        choices: { every: "ogni servizio", top: "solo il primo", bottom: "solo l'ultimo" },
      },
      layers: { label: "Servizi" },
      fail: { label: "Errori del database" },
      clients: { label: "Utenti" },
    },
    metrics: {
      clients: "utenti",
      served: "serviti",
      gaveUp: "rinunce",
      calls: "chiamate al database, in tutto",
      callsEach: "chiamate al database per utente",
      longestMs: "attesa più lunga (ms)",
    },
  },
);

export const text = bilingual(
  {
    legend:
      "The tree follows the user who causes the most calls. Each [request:call] goes one service down, comes back [good:served] or [fault:failed], and may be [retry:tried again]. The figures count every user.",
    picture: (counts: string) =>
      `One user's calls, as a tree. From the second service down to the database they number ${counts}.`,
    service: (nth: number) => `Service ${nth}`,
    retries: "↓ retries",
    database: "Database",
    calls: (count: number) => counted(count, "call", "calls"),
    theory: (value: string) => `theory ${value}`,
    outcome: (tries: string, calls: string, served: string, all: string) =>
      `database calls for one user can reach **${tries}**. The total was [retry:${calls}], for [good:${served} served] out of ${all}`,
  },
  {
    legend:
      "L'albero segue l'utente che causa più chiamate. Ogni [request:chiamata] scende di un servizio, torna [good:riuscita] o [fault:fallita], e può essere [retry:ritentata]. I numeri in alto contano tutti gli utenti.",
    picture: (counts) =>
      `Le chiamate di un utente, ad albero. Dal secondo servizio fino al database sono ${counts}.`,
    service: (nth) => `Servizio ${nth}`,
    retries: "↓ riprova",
    database: "Database",
    calls: (count) => counted(count, "chiamata", "chiamate"),
    theory: (value) => `teoria ${value}`,
    outcome: (tries, calls, served, all) =>
      `le chiamate al database per un utente possono arrivare a **${tries}**. Totale: [retry:${calls}]; [good:serviti: ${served}] su ${all}`,
  },
);
