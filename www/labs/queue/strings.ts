import type { Move, Place } from "#core";
import { bilingual } from "../../i18n/language";
import type { StoryText } from "../../lab-kit/faults/spec";
import type { LabText } from "../../lab-kit/page";

const MOVES_EN: Record<Move, string> = {
  ignore: "nothing",
  redrive: "redrive, no fix",
  "fix-schema": "new schema, redrive",
  "fix-dependency": "restart, redrive",
  "fix-data": "repair data, redrive",
  "fix-bug": "roll back, redrive",
  "right-fix": "right fix, redrive",
};

const MOVES_IT: Record<Move, string> = {
  ignore: "niente",
  redrive: "redrive senza fix",
  "fix-schema": "nuovo schema, redrive",
  "fix-dependency": "riavvio, redrive",
  "fix-data": "dati riparati, redrive",
  "fix-bug": "rollback, redrive",
  "right-fix": "fix giusto, redrive",
};

export const labText = bilingual<LabText>(
  {
    title: "Queue",
    presets: {
      poison: {
        name: "A poison message",
        question: "One message can never succeed. What happens to those behind it?",
      },
      "early-redrive": {
        name: "Redrive before the fix",
        question: "The DLQ is filling up. Is it enough to send the messages again?",
      },
      ignored: { name: "An ignored DLQ", question: "Dead letters are safe. For how long?" },
      "slow-handler": {
        name: "A slow handler",
        question: "What if the work takes longer than the queue is willing to wait?",
      },
      "new-id": {
        name: "A redrive changes the id",
        question: "How does a consumer know that it has seen a message before?",
      },
    },
    params: {
      dlq: {
        label: "At the limit",
        choices: { on: "to the DLQ", off: "retry for ever", drop: "throw away" },
      },
      receives: { label: "Receive limit" },
      ordered: { label: "Keep the order" },
      "visibility-ms": { label: "Visibility timeout" },
      "retention-s": { label: "Dead letters last" },
      dedupe: {
        label: "Deduplicate by",
        choices: { none: "nothing", "message-id": "message id", "business-key": "order number" },
      },
      ack: {
        label: "Acknowledge",
        choices: { "before-work": "before the work", "after-work": "after the work" },
      },
      messages: { label: "Messages" },
      "spread-ms": { label: "Messages arrive over" },
      consumers: { label: "Consumers" },
      "work-min-ms": { label: "Fastest work" },
      "work-max-ms": { label: "Slowest work" },
      bad: { label: "Poison messages" },
      cause: {
        label: "Cause",
        choices: {
          schema: "schema change",
          dependency: "dependency down",
          corrupt: "corrupt data",
          bug: "recent bug",
          mystery: "any of the four",
        },
      },
      flaky: { label: "Passing failures" },
      crash: { label: "Crashes per step" },
      "lose-ack": { label: "Acks lost" },
      "move-1": { label: "First move", choices: MOVES_EN },
      "move-2": { label: "Second move", choices: MOVES_EN },
      "move-3": { label: "Third move", choices: MOVES_EN },
      "follow-up": { label: "Fix and redrive at the end" },
    },
    metrics: {
      queued: "queued",
      working: "in flight",
      done: "done",
      dead: "in the DLQ",
      lost: "lost",
      sent: "sent",
      processed: "processed",
      duplicates: "duplicates",
      deliveries: "deliveries",
      deadLettered: "moves to the DLQ",
      redriven: "redriven",
      expired: "expired",
      stuck: "stalls",
    },
  },
  {
    title: "Coda",
    presets: {
      poison: {
        name: "Un messaggio avvelenato",
        question: "Un messaggio non riuscirà mai. Che ne è di quelli dietro?",
      },
      "early-redrive": {
        name: "Redrive prima del fix",
        question: "La DLQ si riempie. Basta rimandare i messaggi in coda?",
      },
      ignored: {
        name: "Una DLQ ignorata",
        question: "In DLQ i messaggi sono al sicuro. Per quanto?",
      },
      "slow-handler": {
        name: "Un handler lento",
        question: "E se il lavoro dura più di quanto la coda è disposta ad aspettare?",
      },
      "new-id": {
        name: "Il redrive cambia l'id",
        question: "Come fa un consumer a sapere che ha già visto un messaggio?",
      },
    },
    params: {
      dlq: {
        label: "Al limite",
        choices: { on: "in DLQ", off: "riprova sempre", drop: "butta via" },
      },
      receives: { label: "Limite di consegne" },
      ordered: { label: "Mantieni l'ordine" },
      "visibility-ms": { label: "Visibility timeout" },
      "retention-s": { label: "La DLQ conserva per" },
      dedupe: {
        label: "Deduplica per",
        choices: {
          none: "niente",
          "message-id": "id del messaggio",
          "business-key": "numero d'ordine",
        },
      },
      ack: {
        label: "Ack",
        choices: { "before-work": "prima del lavoro", "after-work": "dopo il lavoro" },
      },
      messages: { label: "Messaggi" },
      "spread-ms": { label: "I messaggi arrivano in" },
      consumers: { label: "Consumer" },
      "work-min-ms": { label: "Lavoro più rapido" },
      "work-max-ms": { label: "Lavoro più lento" },
      bad: { label: "Messaggi avvelenati" },
      cause: {
        label: "Causa",
        choices: {
          schema: "schema cambiato",
          dependency: "dipendenza giù",
          corrupt: "dato corrotto",
          bug: "bug recente",
          mystery: "una delle quattro",
        },
      },
      flaky: { label: "Errori passeggeri" },
      crash: { label: "Crash per passo" },
      "lose-ack": { label: "Ack persi" },
      "move-1": { label: "Prima mossa", choices: MOVES_IT },
      "move-2": { label: "Seconda mossa", choices: MOVES_IT },
      "move-3": { label: "Terza mossa", choices: MOVES_IT },
      "follow-up": { label: "Fix e redrive alla fine" },
    },
    metrics: {
      queued: "in coda",
      working: "in corso",
      done: "conclusi",
      dead: "in DLQ",
      lost: "persi",
      sent: "inviati",
      processed: "elaborati",
      duplicates: "duplicati",
      deliveries: "consegne",
      deadLettered: "ingressi in DLQ",
      redriven: "rimessi in coda",
      expired: "scaduti",
      stuck: "stalli",
    },
  },
);

export const text = bilingual(
  {
    legend:
      "Consumers take each [request:message] and it is [good:done], or it comes back for a [retry:retry]; the number counts its deliveries. At the limit it can become a [fault:dead letter]. Watch for [bad:lost or repeated work]. Click an envelope for its story.",
    picture:
      "Messages go from a queue to consumers, and end up done, in the dead letter queue or lost. The list that follows gives each one's outcome.",
    zones: {
      ready: "Queue",
      ordered: "Ordered queue",
      blocked: "Queue blocked",
      consumer: "Consumers",
      done: "Done",
      backoff: "Waiting to return",
      dead: "Dead letter queue",
      alarm: "DLQ: alarm!",
      noDlq: "no dead letter queue",
      lost: "Lost",
    },
    places: {
      ready: "still queued",
      backoff: "still failing",
      consumer: "still in flight",
      unanswered: "still in flight",
      done: "done",
      dead: "in the DLQ",
      lost: "lost",
    } satisfies Record<Place, string>,
    outcome: (order: number, place: string, processed: number) =>
      `Message #${order}: ${place}${processed > 1 ? `, processed ${processed} times` : ""}`,
    moves: MOVES_EN,
  },
  {
    legend:
      "I consumer prendono ogni [request:messaggio]: o è [good:concluso], o torna per un [retry:retry]; il numero conta le consegne. Al limite può finire [fault:in DLQ]. Occhio al [bad:lavoro perso o ripetuto]. Clicca una busta per la sua storia.",
    picture:
      "I messaggi vanno da una coda ai consumer e finiscono conclusi, in DLQ o persi. L'elenco che segue dà l'esito di ciascuno.",
    zones: {
      ready: "Coda",
      ordered: "Coda ordinata",
      blocked: "Coda bloccata",
      consumer: "Consumer",
      done: "Conclusi",
      backoff: "In attesa",
      dead: "Dead letter queue",
      alarm: "DLQ: allarme!",
      noDlq: "nessuna DLQ",
      lost: "Persi",
    },
    places: {
      ready: "ancora in coda",
      backoff: "fallisce ancora",
      consumer: "ancora in corso",
      unanswered: "ancora in corso",
      done: "concluso",
      dead: "in DLQ",
      lost: "perso",
    },
    outcome: (order, place, processed) =>
      `Messaggio #${order}: ${place}${processed > 1 ? `, elaborato ${processed} volte` : ""}`,
    moves: MOVES_IT,
  },
);

export const storyText = bilingual<StoryText>(
  {
    tab: "Two messages",
    properties: {
      "no-message-lost": {
        name: "No message is lost",
        broken: "the last copy of a message is gone, and its work was never done.",
        goal: "make a message vanish.",
      },
      "processed-at-most-once": {
        name: "Processed at most once",
        broken: "a consumer takes a repeat for a new message, and does the work again.",
        goal: "get the same order processed twice.",
      },
      "queue-drains": {
        name: "The queue drains",
        broken: "a failing message has nowhere to go, so it comes back until a person steps in.",
        goal: "keep the queue from ever emptying.",
      },
    },
    designs: {
      "no-dlq": "No DLQ: retry for ever",
      drop: "No DLQ: throw away",
      "ack-first": "Acknowledge before the work",
      "no-dedupe": "No deduplication",
      "message-id": "Deduplicate by message id",
      "business-key": "DLQ, ack last, business key",
    },
  },
  {
    tab: "Due messaggi",
    properties: {
      "no-message-lost": {
        name: "Nessun messaggio perso",
        broken: "l'ultima copia di un messaggio sparisce senza che il lavoro sia stato fatto.",
        goal: "fai sparire un messaggio.",
      },
      "processed-at-most-once": {
        name: "Elaborato al massimo una volta",
        broken: "un consumer scambia una ripetizione per un messaggio nuovo e rifà il lavoro.",
        goal: "fai elaborare due volte lo stesso ordine.",
      },
      "queue-drains": {
        name: "La coda si svuota",
        broken:
          "un messaggio che fallisce non ha dove andare, e torna finché non interviene qualcuno.",
        goal: "impedisci alla coda di svuotarsi.",
      },
    },
    designs: {
      "no-dlq": "Senza DLQ: riprova sempre",
      drop: "Senza DLQ: butta via",
      "ack-first": "Ack prima del lavoro",
      "no-dedupe": "Nessuna deduplica",
      "message-id": "Deduplica per id del messaggio",
      "business-key": "DLQ, ack alla fine, chiave di business",
    },
  },
);
