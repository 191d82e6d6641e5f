import type { Action, Reason } from "#core";
import { bilingual } from "../../i18n/language";
import type { LabText } from "../../lab-kit/page";

export const labText = bilingual<LabText>(
  {
    title: "Retry or stop?",
    presets: {},
    params: {
      method: { label: "Method" },
      key: { label: "Idempotency key" },
      outcome: {
        label: "Outcome",
        choices: {
          status: "A status",
          timeout: "Timeout",
          "network-error": "Network error",
          cancelled: "Cancelled",
        },
      },
      status: { label: "Status" },
    },
    metrics: { retry: "retry", success: "success" },
  },
  {
    title: "Riprovare o no?",
    presets: {},
    params: {
      method: { label: "Metodo" },
      key: { label: "Chiave di idempotenza" },
      outcome: {
        label: "Esito",
        choices: {
          status: "Uno status",
          timeout: "Timeout",
          "network-error": "Errore di rete",
          cancelled: "Annullata",
        },
      },
      status: { label: "Status" },
    },
    metrics: { retry: "riprova", success: "successo" },
  },
);

export const text = bilingual(
  {
    heading: "Would you retry this? Only if it is both useful and safe.",
    sent: "You sent",
    got: "and got",
    withKey: "with an idempotency key",
    withoutKey: "without a key",
    wouldYou: "Would you retry?",
    unsafe: "Stop: unsafe",
    quiz: "Quiz me",
    next: "Next question",
    endQuiz: "End the quiz",
    right: "Right!",
    wrong: "Not quite.",
    score: (right: number, asked: number) => `${right} right out of ${asked}`,
    actions: { success: "Done", retry: "Retry", "give-up": "Stop" } satisfies Record<
      Action,
      string
    >,
    reasons: {
      succeeded: "It worked. There is nothing to repeat.",
      "no-answer":
        "You cannot tell whether the server acted, but this request is harmless to repeat.",
      "not-received": "The server did not take the request in, so nothing can happen twice.",
      busy: "The server turned the request away for now. Wait, for at least any `Retry-After`, and try again.",
      "server-failed":
        "The failure may pass. The work may have been done, but this request is harmless to repeat.",
      "key-in-flight":
        "With a key, 409 means that an earlier attempt is still running. Ask again, unchanged, for its result.",
      "unsafe-to-repeat":
        "It may have worked, and nothing would stop it from working twice. An idempotency key would make the retry safe.",
      "bad-request": "The fault is in the request. Unchanged, it will be refused again.",
      permanent:
        "Nothing in this status suggests that waiting will help. Not every 5xx is transient.",
      "not-an-error": "This is not a failure. Handle it, rather than repeating the request.",
      cancelled: "Whoever asked no longer wants the result.",
    } satisfies Record<Reason, string>,
  },
  {
    heading: "Tu riproveresti? Solo se è utile e anche sicuro.",
    sent: "Hai inviato",
    got: "e hai ottenuto",
    withKey: "con chiave di idempotenza",
    withoutKey: "senza chiave",
    wouldYou: "Riproveresti?",
    unsafe: "No: rischioso",
    quiz: "Mettimi alla prova",
    next: "Prossima domanda",
    endQuiz: "Chiudi il quiz",
    right: "Esatto!",
    wrong: "Non proprio.",
    score: (right, asked) => `Risposte esatte: ${right} su ${asked}`,
    actions: { success: "Fatto", retry: "Riprova", "give-up": "Fermati" },
    reasons: {
      succeeded: "Ha funzionato. Non c'è niente da ripetere.",
      "no-answer": "Non puoi sapere se il server ha agito, ma ripetere questa richiesta è innocuo.",
      "not-received":
        "Il server non ha preso in carico la richiesta, quindi niente può accadere due volte.",
      busy: "Per ora il server ha respinto la richiesta. Aspetta, almeno quanto dice `Retry-After`, e riprova.",
      "server-failed":
        "Il guasto può passare. Forse il lavoro è stato fatto, ma ripetere questa richiesta è innocuo.",
      "key-in-flight":
        "Con una chiave, 409 vuol dire che un tentativo precedente è ancora in corso. Ripeti la richiesta, identica, per averne l'esito.",
      "unsafe-to-repeat":
        "Potrebbe aver funzionato, e niente le impedirebbe di funzionare due volte. Una chiave di idempotenza renderebbe sicuro il retry.",
      "bad-request": "Il problema è nella richiesta. Se non cambia, sarà rifiutata di nuovo.",
      permanent:
        "Niente in questo status fa pensare che aspettare serva. Non tutti i 5xx sono transitori.",
      "not-an-error": "Non è un errore. Gestiscilo, invece di ripetere la richiesta.",
      cancelled: "Chi l'ha chiesta non vuole più il risultato.",
    },
  },
);
