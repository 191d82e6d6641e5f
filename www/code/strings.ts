import type { Level } from "#core";
import { counted } from "../i18n/format";
import { bilingual } from "../i18n/language";

export const text = bilingual(
  {
    title: "Code",
    exercises: "Exercises",
    task: "The task",
    supplied: "You are given",
    everywhere: "…and in every exercise",
    globals:
      "Timers, `Date`, `performance.now`, `AbortSignal.timeout`, `Math.random`, `crypto.randomUUID` and `console`. Time is virtual: waiting 30 s costs nothing.",
    hints: "Stuck?",
    hint: (nth: number) => `Hint ${nth}`,
    yourCode: "Your code",
    editor: "JavaScript editor. To leave it, press Escape and then Tab.",
    run: "Run",
    runKeys: "Ctrl+Enter",
    undo: "Undo",
    reset: "Reset",
    solution: "Show solution",
    share: "Share this code",
    shareNote: "The code travels inside the link, and runs only when its reader presses Run.",
    linked: "This code came with the link. Read it before you run it. Your draft is untouched.",
    backToDraft: "Back to my draft",
    adopt: "Make it my draft",
    console: "Console",
    outputHere: "What you log appears here, stamped with the virtual time.",
    noOutput: "Nothing was logged in this run.",
    checks: "Checks",
    levels: { basic: "Basic", production: "Production", finale: "And then" } satisfies Record<
      Level,
      string
    >,
    score: (passed: number, total: number) => `${passed} of ${total} passed`,
    passed: "passed",
    running: "Running…",
    stale: "The code has changed: run it again.",
    invitation:
      "Press **Run**. Your code meets lost messages, slow servers and bad luck, and each failed check shows the shortest run that went wrong.",
    notTried: (first: string) => `Not tried: “${first}” must pass first.`,
    survived: (runs: number, faults: number) =>
      `No violation in ${counted(runs, "run", "runs")} with up to ${counted(faults, "fault", "faults")}.`,
    enlarge: "Enlarge",
    waits: (runs: number) => `Your waits in ${runs} runs: range and mean`,
  },
  {
    title: "Codice",
    exercises: "Esercizi",
    task: "La consegna",
    supplied: "Hai a disposizione",
    everywhere: "…e in ogni esercizio",
    globals:
      "I timer, `Date`, `performance.now`, `AbortSignal.timeout`, `Math.random`, `crypto.randomUUID` e `console`. Il tempo è virtuale: aspettare 30 s non costa nulla.",
    hints: "Serve una mano?",
    hint: (nth) => `Suggerimento ${nth}`,
    yourCode: "Il tuo codice",
    editor: "Editor JavaScript. Per uscirne, premi Esc e poi Tab.",
    run: "Esegui",
    runKeys: "Ctrl+Invio",
    undo: "Annulla",
    reset: "Ricomincia",
    solution: "Mostra la soluzione",
    share: "Condividi questo codice",
    shareNote: "Il codice viaggia nel link, e parte solo quando chi lo apre preme Esegui.",
    linked:
      "Questo codice è arrivato con il link. Leggilo prima di eseguirlo. La tua bozza è intatta.",
    backToDraft: "Torna alla mia bozza",
    adopt: "Usalo come bozza",
    console: "Console",
    outputHere: "Qui compaiono i tuoi log, con il tempo virtuale.",
    noOutput: "Nessun log in questa esecuzione.",
    checks: "Verifiche",
    levels: { basic: "Di base", production: "Da produzione", finale: "E poi" },
    score: (passed, total) => `${passed} su ${total} superate`,
    passed: "superata",
    running: "In esecuzione…",
    stale: "Il codice è cambiato: rieseguilo.",
    invitation:
      "Premi **Esegui**. Il tuo codice affronta messaggi persi, server lenti e sfortuna, e ogni verifica fallita mostra la più breve esecuzione andata storta.",
    notTried: (first) => `Non provata: prima deve passare «${first}».`,
    survived: (runs, faults) =>
      `Nessuna violazione in ${counted(runs, "esecuzione", "esecuzioni")} con al massimo ${counted(faults, "guasto", "guasti")}.`,
    enlarge: "Ingrandisci",
    waits: (runs) => `Le tue attese in ${runs} esecuzioni: intervallo e media`,
  },
);
