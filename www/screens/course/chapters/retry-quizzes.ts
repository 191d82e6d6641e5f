import { bilingual } from "../../../i18n/language";
import { classify } from "../../../labs/classify";
import { herd } from "../../../labs/herd";
import type { Quiz } from "../step";

export const retryQuizzes: Quiz[] = [
  {
    name: "short-outage",
    flavour: "question",
    page: herd,
    options: [
      "backoff=additive&attempts=5",
      "backoff=immediate&attempts=10",
      "backoff=immediate&attempts=30",
    ].map((client) => `${client}&clients=20&outage=refuse&outage-end-ms=2000`),
    metric: "served",
    best: "most",
    text: bilingual(
      {
        title: "Your turn: a two-second restart",
        question:
          "A server restarts, and for 2 seconds it refuses every request at once. Which client gets through?",
        options: [
          "5 attempts, with growing waits",
          "10 attempts, with no wait",
          "30 attempts, with no wait",
        ],
        measured: "clients served out of 20, on average",
        why: "A refusal comes back in milliseconds, so instant retries run out before the server is back. What outlasts an outage is time, not attempts.",
      },
      {
        title: "Tocca a te: un riavvio di due secondi",
        question:
          "Un server si riavvia, e per 2 secondi rifiuta all'istante ogni richiesta. Quale client riesce a passare?",
        options: [
          "5 tentativi, con attese crescenti",
          "10 tentativi, senza attesa",
          "30 tentativi, senza attesa",
        ],
        measured: "i client serviti su 20, in media",
        why: "Un rifiuto torna in pochi millisecondi, quindi i retry immediati finiscono prima che il server riparta. A un guasto si sopravvive con il tempo, non con i tentativi.",
      },
    ),
  },
  {
    name: "which-backoff",
    flavour: "question",
    page: herd,
    options: ["backoff=fixed&base-ms=1000", "backoff=exponential", "backoff=full"].map(
      (client) => `${client}&clients=300`,
    ),
    metric: "served",
    best: "most",
    text: bilingual(
      {
        title: "Your turn: on the hour",
        question:
          "300 devices all sync at the top of the hour, with 5 attempts each. Which waits serve the most?",
        options: [
          "Always 1 second",
          "Exactly 300, 600, 1,200 and 2,400 ms",
          "At random, from zero up to 300, 600, 1,200 and 2,400 ms",
        ],
        measured: "devices served out of 300, on average",
        why: "On average the random waits are the shortest of the three, and still they win. Against a herd, what counts is that clients wait for different times.",
      },
      {
        title: "Tocca a te: allo scoccare dell'ora",
        question:
          "300 dispositivi si sincronizzano tutti allo scoccare dell'ora, con 5 tentativi a testa. Con quali attese ne servi di più?",
        options: [
          "Sempre 1 secondo",
          "Esattamente 300, 600, 1200 e 2400 ms",
          "A caso, da zero fino a 300, 600, 1200 e 2400 ms",
        ],
        measured: "i dispositivi serviti su 300, in media",
        why: "Le attese casuali sono in media le più brevi delle tre, eppure vincono. Contro una folla conta che i client aspettino tempi diversi.",
      },
    ),
  },
  {
    name: "which-status",
    flavour: "question",
    page: classify,
    options: ["status=404", "status=429", "status=501"].map((status) => `${status}&method=GET`),
    metric: "retry",
    best: "most",
    text: bilingual(
      {
        title: "Your turn: which error?",
        question: "A `GET` fails. Which of these responses is worth a retry?",
        options: ["404 Not Found", "429 Too Many Requests", "501 Not Implemented"],
        measured: "1 where Riprova's retry policy tries again, and 0 where it stops",
        why: "“Retry 5xx, never 4xx” gets two of these wrong. Ask instead whether the same request could succeed later: after a 429 it can.",
      },
      {
        title: "Tocca a te: quale errore?",
        question: "Una `GET` fallisce. Quale di queste risposte merita un retry?",
        options: ["404 Not Found", "429 Too Many Requests", "501 Not Implemented"],
        measured: "con 1 i casi in cui Riprova ritenta, con 0 quelli in cui si ferma",
        why: "«Ritenta i 5xx, mai i 4xx» ne sbaglia due su tre. Chiediti piuttosto se la stessa richiesta può riuscire più tardi: dopo un 429, sì.",
      },
    ),
  },
];
