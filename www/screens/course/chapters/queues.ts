import { bilingual } from "../../../i18n/language";
import { queue, queueSides } from "../../../labs/queue";
import { type Chapter, experiment } from "../step";

export const queues: Chapter = {
  text: bilingual(
    { title: "Dead letters", blurb: "One bad message, a blocked queue, and the queue beside it." },
    {
      title: "DLQ",
      blurb: "Un messaggio indigesto, una coda bloccata e la coda che le sta accanto.",
    },
  ),
  steps: [
    experiment({
      name: "poison",
      flavour: "goal",
      page: queue,
      query: "preset=poison",
      show: { stage: queueSides },
      predict: { side: "a", metric: "processed", upTo: [30] },
      text: bilingual(
        {
          title: "The poison message",
          setup:
            "36 messages are processed strictly in order. Two are corrupt, and fail every time. Side A keeps retrying. Side B moves a message to a **dead letter queue** after 3 deliveries.",
          question: "How many of the 34 good messages does side A process?",
          options: [
            "Only those before the first corrupt one",
            "All or nearly all, with some delay",
          ],
          explain: (a, b) =>
            `[good:Processed]: ${a("processed")} without a DLQ, ${b("processed")} with one. No retry mends corrupt data, and everything behind it waits. A message belongs in the DLQ once it has used up its deliveries: there it blocks nobody, and it is not lost.`,
        },
        {
          title: "Il messaggio avvelenato",
          setup:
            "36 messaggi vanno elaborati rigorosamente in ordine. Due sono corrotti e falliscono ogni volta. Il lato A continua a riprovare. Il lato B, dopo 3 consegne, sposta il messaggio in una **dead letter queue**.",
          question: "Quanti dei 34 messaggi buoni elabora il lato A?",
          options: ["Solo quelli prima del primo corrotto", "Tutti o quasi, con un po' di ritardo"],
          explain: (a, b) =>
            `[good:Elaborati]: ${a("processed")} senza DLQ, ${b("processed")} con la DLQ. Nessun retry ripara un dato corrotto, e intanto chi sta dietro aspetta. Un messaggio va in DLQ quando ha esaurito le consegne: lì non blocca nessuno e non va perso.`,
        },
      ),
    }),
    experiment({
      name: "ignored-dlq",
      flavour: "mistake",
      page: queue,
      query: "preset=ignored",
      show: { stage: queueSides },
      predict: { side: "a", metric: "lost", upTo: [0] },
      text: bilingual(
        {
          title: "Nobody is watching",
          setup:
            "A schema change sends 16 messages to the DLQ. On side B someone answers the alarm, fixes the consumer and **redrives** them. On side A nobody looks. Here, days pass in seconds.",
          question: "What becomes of side A's dead letters?",
          options: ["They wait until somebody comes", "They expire and are gone"],
          explain: (a, b) =>
            `[bad:Lost] to expiry: ${a("lost")} against ${b("lost")}. A DLQ is a queue like any other, with a retention period: on Amazon SQS, 14 days at most. It only buys you time, so give it an alarm and an owner.`,
        },
        {
          title: "Nessuno guarda",
          setup:
            "Un cambio di schema manda 16 messaggi in DLQ. Sul lato B qualcuno risponde all'allarme, corregge il consumer e fa il **redrive**. Sul lato A non guarda nessuno. Qui i giorni passano in pochi secondi.",
          question: "Che fine fanno i messaggi nella DLQ del lato A?",
          options: ["Aspettano finché arriva qualcuno", "Scadono e spariscono"],
          explain: (a, b) =>
            `[bad:Persi] perché scaduti: ${a("lost")} contro ${b("lost")}. Una DLQ è una coda come le altre, e conserva i messaggi per un tempo limitato: su Amazon SQS, al massimo 14 giorni. Ti fa solo guadagnare tempo: dalle un allarme e un responsabile.`,
        },
      ),
    }),
    experiment({
      name: "new-id",
      flavour: "beyond",
      page: queue,
      query: "preset=new-id",
      show: { stage: queueSides },
      predict: { side: "a", metric: "duplicates", upTo: [0] },
      text: bilingual(
        {
          title: "Back from the dead",
          setup:
            "Acknowledgements get [fault:lost], so some messages reach the DLQ although their work is done. Then they are redriven. Side A skips message ids that it has seen; side B skips order numbers.",
          question: "Does side A do any work twice?",
          options: ["No, it remembers every id", "Yes"],
          explain: (a, b) =>
            `[bad:Duplicates]: ${a("duplicates")} against ${b("duplicates")}. A redrive gives each message a new id, so side A took them for new work. Deduplicate on something that belongs to the business, such as the order number.`,
        },
        {
          title: "A volte ritornano",
          setup:
            "Le conferme (ack) si [fault:perdono], e alcuni messaggi finiscono in DLQ anche se il lavoro è fatto. Poi arriva il redrive. Il lato A salta gli id di messaggio già visti; il lato B i numeri d'ordine.",
          question: "Il lato A fa qualche lavoro due volte?",
          options: ["No, si ricorda ogni id", "Sì"],
          explain: (a, b) =>
            `[bad:Duplicati]: ${a("duplicates")} contro ${b("duplicates")}. Il redrive dà a ogni messaggio un id nuovo, e il lato A li ha presi per lavoro nuovo. Deduplica su qualcosa che appartiene al dominio, come il numero d'ordine.`,
        },
      ),
    }),
    {
      name: "when-dlq",
      flavour: "question",
      page: queue,
      options: ["bad=0&consumers=1&spread-ms=1000", "bad=0&flaky=0.1", "bad=5&cause=corrupt"],
      metric: "deadLettered",
      best: "most",
      text: bilingual(
        {
          title: "Your turn: what lands in the DLQ?",
          question: "A queue allows 3 deliveries for each message. Which of these fills its DLQ?",
          options: [
            "Messages arrive faster than they are processed",
            "One delivery in ten fails, at random",
            "A few messages hold data that cannot be read",
          ],
          measured: "dead letters out of 48 messages, on average",
          why: "A backlog only waits, and a passing failure nearly always succeeds next time. The DLQ collects what fails on every delivery.",
        },
        {
          title: "Tocca a te: che cosa finisce in DLQ?",
          question:
            "Una coda concede 3 consegne a ogni messaggio. Quale di queste situazioni riempie la sua DLQ?",
          options: [
            "I messaggi arrivano più in fretta di quanto si smaltiscano",
            "Una consegna su dieci fallisce, a caso",
            "Alcuni messaggi contengono dati illeggibili",
          ],
          measured: "i messaggi finiti in DLQ su 48, in media",
          why: "Un arretrato si limita ad aspettare, e un errore passeggero quasi sempre sparisce alla consegna dopo. In DLQ arriva ciò che fallisce a ogni consegna.",
        },
      ),
    },
    {
      name: "on-call",
      flavour: "question",
      page: queue,
      options: ["ignore", "right-fix", "redrive"].map((move) => `move-1=${move}&cause=bug&bad=10`),
      metric: "processed",
      best: "most",
      text: bilingual(
        {
          title: "Your turn: the alarm rings",
          question:
            "Since the last deploy, 10 messages have gone to the DLQ with the same error. What do you do?",
          options: ["Nothing: they are safe there", "Fix the bug, then redrive", "Redrive at once"],
          measured: "messages processed out of 48, on average",
          why: "Dead letters are work still undone, and redriving into the same bug only sends them back. Read them, fix the cause, then redrive.",
        },
        {
          title: "Tocca a te: suona l'allarme",
          question:
            "Dall'ultimo deploy, 10 messaggi sono finiti in DLQ con lo stesso errore. Che cosa fai?",
          options: [
            "Niente: lì sono al sicuro",
            "Correggo il bug, poi faccio il redrive",
            "Faccio subito il redrive",
          ],
          measured: "i messaggi elaborati su 48, in media",
          why: "Quello che sta in DLQ è lavoro ancora da fare, e un redrive contro lo stesso bug lo rimanda solo indietro. Leggi i messaggi, risolvi la causa, poi fai il redrive.",
        },
      ),
    },
  ],
};
