import { bilingual } from "../../i18n/language";

export const text = bilingual(
  {
    course: "Course",
    headline: "The network will lose a message. What does your code do next?",
    pitch:
      "Idempotency keys, retries, dead letter queues and webhooks. Predict what will happen, watch it run, then break it yourself.",
    start: "Start the course",
    resume: "Carry on",
    freePlay: "Free play",
    chapters: "Chapters",
    stepsDone: (done: number, total: number) =>
      done ? `${done} of ${total} done` : `${total} steps`,
    forInstructors: "For instructors",
    glossary: "Glossary",
    resetProgress: "Reset my progress",
    undoReset: "Undo the reset",
    privacy: "Everything runs in your browser, and your progress stays there.",
    hero: {
      withoutKey: "Without a key",
      withKey: "With a key",
      replay: "Play again",
      paying: "paying…",
      statement: "Statement",
      description: "A customer pays, the response is lost, and the app sends the payment again.",
      overpaid: (order: string, charged: string) =>
        `The response was [fault:lost], so the app [retry:retried]. The order was ${order}, and [bad:the bank took ${charged}].`,
      paid: (order: string, charged: string) =>
        `The same [fault:loss], the same [retry:retry]. The order was ${order}, and [good:the bank took ${charged}].`,
    },
    flavours: {
      goal: "Learning goal",
      mistake: "Common mistake",
      beyond: "Beyond the textbook",
      question: "Closing question",
    },
    phases: ["Predict", "Observe", "Explain"],
    back: "Back",
    next: "Next",
    skip: "Skip",
    done: "done",
    reveal: "Reveal the answer",
    rightAnswer: "the right answer",
    correct: "Right.",
    incorrect: "Not quite.",
    measured: (what: string) => `We ran every option. The figures are ${what}.`,
    finishTitle: "You have finished the course",
    finishPartly: "That was the last step",
    score: (done: number, total: number, right: number) =>
      `Steps done: ${done} of ${total}. Right at the first try: ${right}.`,
    onward: [
      {
        link: "#/code",
        title: "Write it yourself",
        blurb: "Your own JavaScript, graded against lost messages and crashes.",
      },
      {
        link: "#/payments?view=puzzle",
        title: "Break a design",
        blurb: "You have one fault. Where do you put it?",
      },
      {
        link: "#/live",
        title: "Try real HTTP",
        blurb: "Aim any client at a flaky server and watch what it does.",
      },
    ],
  },
  {
    course: "Corso",
    headline: "La rete perderà un messaggio. E il tuo codice, che cosa farà?",
    pitch:
      "Chiavi di idempotenza, retry, dead letter queue e webhook. Prevedi che cosa succederà, guardalo accadere, poi rompilo tu.",
    start: "Inizia il corso",
    resume: "Riprendi",
    freePlay: "Gioco libero",
    chapters: "Capitoli",
    stepsDone: (done, total) => (done ? `${done} su ${total}` : `${total} passi`),
    forInstructors: "Per chi insegna",
    glossary: "Glossario",
    resetProgress: "Azzera i miei progressi",
    undoReset: "Annulla l'azzeramento",
    privacy: "Tutto gira nel tuo browser, e lì restano i tuoi progressi.",
    hero: {
      withoutKey: "Senza chiave",
      withKey: "Con la chiave",
      replay: "Rivedi",
      paying: "pagamento…",
      statement: "Movimenti",
      description: "Un cliente paga, la risposta si perde e l'app invia di nuovo il pagamento.",
      overpaid: (order, charged) =>
        `La risposta si è [fault:persa] e l'app ha [retry:riprovato]. L'ordine era di ${order}, e [bad:la banca ha prelevato ${charged}].`,
      paid: (order, charged) =>
        `Stessa [fault:perdita], stesso [retry:retry]. L'ordine era di ${order}, e [good:la banca ha prelevato ${charged}].`,
    },
    flavours: {
      goal: "Obiettivo",
      mistake: "Errore frequente",
      beyond: "Oltre il manuale",
      question: "Domanda finale",
    },
    phases: ["Prevedi", "Osserva", "Spiega"],
    back: "Indietro",
    next: "Avanti",
    skip: "Salta",
    done: "fatto",
    reveal: "Svela la risposta",
    rightAnswer: "la risposta giusta",
    correct: "Esatto.",
    incorrect: "Non proprio.",
    measured: (what) => `Abbiamo eseguito ogni opzione. I numeri indicano ${what}.`,
    finishTitle: "Hai finito il corso",
    finishPartly: "Questo era l'ultimo passo",
    score: (done, total, right) =>
      `Passi completati: ${done} su ${total}. Indovinati al primo colpo: ${right}.`,
    onward: [
      {
        link: "#/code",
        title: "Scrivilo tu",
        blurb: "Il tuo JavaScript, messo alla prova tra messaggi persi e crash.",
      },
      {
        link: "#/payments?view=puzzle",
        title: "Rompi una soluzione",
        blurb: "Hai un solo guasto. Dove lo metti?",
      },
      {
        link: "#/live",
        title: "Passa all'HTTP vero",
        blurb: "Punta un client qualsiasi su un server ballerino e guarda che cosa fa.",
      },
    ],
  },
);
