import { bilingual } from "../../i18n/language";
import type { LabText } from "../../lab-kit/page";

export const labText = bilingual<LabText>(
  {
    title: "Contention",
    presets: {
      jitter: {
        name: "Backoff against full jitter",
        question: "Everyone wants to update the same row. How many writes does it take?",
      },
      "no-backoff": {
        name: "No backoff at all",
        question: "If the server cannot be overloaded, is waiting worth it?",
      },
    },
    params: { clients: { label: "Clients" } },
    metrics: { calls: "writes", completionMs: "until all are done", done: "done" },
  },
  {
    title: "Contesa",
    presets: {
      jitter: {
        name: "Backoff contro full jitter",
        question: "Tutti vogliono aggiornare la stessa riga. Quante scritture servono?",
      },
      "no-backoff": {
        name: "Nessun backoff",
        question: "Se il server non va mai in sovraccarico, conviene aspettare?",
      },
    },
    params: { clients: { label: "Client" } },
    metrics: { calls: "scritture", completionMs: "per finire tutti", done: "hanno finito" },
  },
);

export const text = bilingual(
  {
    legend:
      "Each client reads a version number, then writes. The write [good:succeeds] if the version has not changed meanwhile. If it [fault:fails], the client backs off and starts again.",
    writes: "Writes: a row for each client",
    sampledWrites: (stride: string) => `Writes: a sample of one client in ${stride}`,
    failed: "failed",
    succeeded: "succeeded",
    callsSoFar: "Writes so far",
    fewer: (side?: string): string =>
      side ? `**${side}** needs fewer [request:writes].` : "Both need as many [request:writes].",
    sooner: (side?: string): string =>
      side ? `**${side}** finishes first.` : "They finish together.",
    collide:
      "Without jitter, those whose write [fault:fails] come back together and collide again.",
    cannotOverload: "Not waiting is fast only because this server cannot be overloaded.",
    chartsTab: "The AWS charts",
    chartsHeading: "Does our engine reproduce the well-known result on jitter?",
    chartTitles: { calls: "Writes", completionMs: "Seconds until all are done" },
    timeChart: "Time chart",
    scales: { all: "all five", fast: "without plain exponential" },
    credit:
      "Lines: our means, with 9 runs in 10 shaded. Marks: the simulator behind Marc Brooker's “Exponential Backoff And Jitter” (AWS Architecture Blog).",
    agreement: (points: number, errors: string) =>
      `All ${points} reference points lie within **${errors} standard errors** of our means.`,
    noReference: "The reference points need a first wait of 10 ms and a longest of 2 s.",
    winners: (clients: number, cheapest: string, first: string) =>
      `With ${clients} clients, **${cheapest}** writes least and **${first}** finishes first.`,
  },
  {
    legend:
      "Ogni client legge un numero di versione, poi scrive. La scrittura [good:riesce] se intanto la versione non è cambiata. Se [fault:fallisce], il client attende e ricomincia.",
    writes: "Scritture: una riga per client",
    sampledWrites: (stride) => `Scritture: campione di un client su ${stride}`,
    failed: "fallita",
    succeeded: "riuscita",
    callsSoFar: "Scritture finora",
    fewer: (side) =>
      side ? `**${side}** fa meno [request:scritture].` : "Le [request:scritture] sono le stesse.",
    sooner: (side) => (side ? `**${side}** finisce prima.` : "Finiscono insieme."),
    collide: "Senza jitter, chi [fault:fallisce] torna insieme agli altri e si scontra di nuovo.",
    cannotOverload: "Non aspettare è veloce solo perché questo server non va mai in sovraccarico.",
    chartsTab: "I grafici AWS",
    chartsHeading: "Il nostro motore riproduce il celebre risultato sul jitter?",
    chartTitles: { calls: "Scritture", completionMs: "Secondi per finire tutti" },
    timeChart: "Grafico dei tempi",
    scales: { all: "tutte e cinque", fast: "senza l'esponenziale puro" },
    credit:
      "Linee: le nostre medie, con 9 prove su 10 nella fascia. Segni: il simulatore di «Exponential Backoff And Jitter» di Marc Brooker (AWS Architecture Blog).",
    agreement: (points, errors) =>
      `Tutti i ${points} punti di riferimento sono entro **${errors} errori standard** dalle nostre medie.`,
    noReference:
      "I punti di riferimento richiedono una prima attesa di 10 ms e una massima di 2 s.",
    winners: (clients, cheapest, first) =>
      `Con ${clients} client, **${cheapest}** scrive di meno e **${first}** finisce prima.`,
  },
);
