import type { Cause, Move } from "#core";
import { counted } from "../../../i18n/format";
import { bilingual } from "../../../i18n/language";

export const CAUSES = [
  ["schema", "fix-schema"],
  ["dependency", "fix-dependency"],
  ["corrupt", "fix-data"],
  ["bug", "fix-bug"],
] as const satisfies [Cause, Move][];

export const text = bilingual(
  {
    tab: "On call",
    heading: "You are on call, and the DLQ alarm rings. What is wrong?",
    watching:
      "Orders are coming in. Each [request:message] gets three deliveries, and then becomes a [fault:dead letter].",
    brief:
      "Read a few [fault:dead letters], then group them: what sets them apart from the [good:processed] ones? Some errors are only noise.",
    redriving:
      "Redrive: each message returns to the queue with a new id, and its count of deliveries starts again.",
    alarm: (count: number) => `Alarm: ${counted(count, "message", "messages")} in the DLQ`,
    quiet: "The DLQ is empty",
    groupBy: "Group by",
    lastError: "last error",
    processed: "processed",
    noAnswer: "no answer",
    letter: (position: number, count: number, id: number) => `${position} of ${count} · id ${id}`,
    previous: "Previous dead letter",
    next: "Next dead letter",
    attempts: "The error of each delivery",
    diagnose: (left: number) =>
      `Fix the cause and redrive (${counted(left, "move", "moves")} left)`,
    justRedrive: "Redrive with no fix",
    causes: {
      schema: {
        name: "Schema change",
        fix: "teach the consumer the new format",
        evidence:
          "The schema had changed: `version: 2` messages carry `amount` where the consumer expected `total`.",
      },
      dependency: {
        name: "Dependency down",
        fix: "restart the courier's service",
        evidence:
          "A dependency was down: the payloads were sound, but `express` orders call the courier, which answered 503.",
      },
      corrupt: {
        name: "Corrupt data",
        fix: "repair the damaged payloads",
        evidence:
          "The data was corrupt: the version was the usual one, but `total` was null or not a number.",
      },
      bug: {
        name: "Recent bug",
        fix: "roll back the last release",
        evidence:
          "It was a recent bug: the payloads were sound, but the consumer threw a `TypeError` on every coupon.",
      },
    },
    solved: (moves: number) => `[good:Solved in ${counted(moves, "move", "moves")}.]`,
    cameBack: (count: number, of: number) => `[fault:${count} of ${of} came back.]`,
    noFix: "A redrive mends nothing: the cause is still there.",
    wrongFix: "That was not the cause.",
    unlucky:
      "The cause is fixed: what is left met passing timeouts, and only needs another redrive.",
    outOfMoves: "**No moves left.**",
    again: "Start over",
    another: "New incident",
  },
  {
    tab: "Di turno",
    heading: "Sei di turno e suona l'allarme della DLQ. Che cosa non va?",
    watching:
      "Arrivano gli ordini. Ogni [request:messaggio] ha tre consegne, poi finisce [fault:in DLQ].",
    brief:
      "Leggi qualche [fault:messaggio in DLQ], poi raggruppali: che cosa li distingue da quelli [good:elaborati]? Certi errori sono solo rumore.",
    redriving:
      "Redrive: ogni messaggio torna in coda con un nuovo id, e il conto delle consegne riparte da zero.",
    alarm: (count) => `Allarme: ${counted(count, "messaggio", "messaggi")} in DLQ`,
    quiet: "La DLQ è vuota",
    groupBy: "Raggruppa per",
    lastError: "ultimo errore",
    processed: "elaborati",
    noAnswer: "nessuna risposta",
    letter: (position, count, id) => `${position} di ${count} · id ${id}`,
    previous: "Messaggio precedente",
    next: "Messaggio successivo",
    attempts: "L'errore di ogni consegna",
    diagnose: (left) =>
      `Correggi e fai il redrive (${counted(left, "mossa rimasta", "mosse rimaste")})`,
    justRedrive: "Redrive senza fix",
    causes: {
      schema: {
        name: "Schema cambiato",
        fix: "insegna al consumer il nuovo formato",
        evidence:
          "Era cambiato lo schema: i messaggi con `version: 2` portano `amount` dove il consumer cercava `total`.",
      },
      dependency: {
        name: "Dipendenza giù",
        fix: "riavvia il servizio del corriere",
        evidence:
          "Una dipendenza era giù: i payload erano validi, ma gli ordini `express` chiamano il corriere, che rispondeva 503.",
      },
      corrupt: {
        name: "Dato corrotto",
        fix: "ripara i payload danneggiati",
        evidence:
          "I dati erano corrotti: la versione era la solita, ma `total` era null o non era un numero.",
      },
      bug: {
        name: "Bug recente",
        fix: "rollback dell'ultimo rilascio",
        evidence:
          "Era un bug recente: i payload erano validi, ma il consumer lanciava un `TypeError` a ogni coupon.",
      },
    },
    solved: (moves) => `[good:Risolto in ${counted(moves, "mossa", "mosse")}.]`,
    cameBack: (count, of) => `[fault:Di nuovo in DLQ: ${count} su ${of}.]`,
    noFix: "Un redrive non ripara nulla: la causa è ancora lì.",
    wrongFix: "Non era quella la causa.",
    unlucky:
      "La causa è corretta: quel che resta ha incontrato timeout passeggeri, basta un altro redrive.",
    outOfMoves: "**Mosse finite.**",
    again: "Ricomincia",
    another: "Nuovo incidente",
  },
);
