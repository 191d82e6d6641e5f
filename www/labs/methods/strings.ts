import { number } from "../../i18n/format";
import { bilingual } from "../../i18n/language";
import type { LabText } from "../../lab-kit/page";

const VERBS = { put: "PUT", delete: "DELETE", post: "POST" };

export const labText = bilingual<LabText>(
  {
    title: "Idempotent methods",
    presets: {},
    params: {
      request: {
        label: "Request",
        choices: { ...VERBS, "patch-set": "PATCH that sets", "patch-add": "PATCH that adds" },
      },
      times: { label: "Times sent" },
    },
    metrics: {
      effects: "effects",
      sameEffect: "same effect",
      sameResponse: "same response",
      orders: "orders",
    },
  },
  {
    title: "Metodi idempotenti",
    presets: {},
    params: {
      request: {
        label: "Richiesta",
        choices: { ...VERBS, "patch-set": "PATCH che imposta", "patch-add": "PATCH che somma" },
      },
      times: { label: "Invii" },
    },
    metrics: {
      effects: "effetti",
      sameEffect: "stesso effetto",
      sameResponse: "stessa risposta",
      orders: "ordini",
    },
  },
);

export const text = bilingual(
  {
    heading: "Send the same request again. What changes on the server?",
    send: "Send",
    sendAgain: "Send again",
    reset: "Start over",
    responses: "Responses",
    server: "Orders on the server",
    empty: "none",
    changed: "effect",
    unchanged: "no effect",
    effects: (one: boolean): string => (one ? "effect" : "effects"),
    promised: "HTTP promises that this method is idempotent.",
    unpromised: "HTTP promises nothing: it is up to the API.",
    caption: (times: number) =>
      [
        "Five servers each hold order #1, with one item. Send each its request.",
        "Each request has had its effect. Now suppose that the responses were lost, and send again.",
      ][times] ??
      `After ${number(times)} sends, PUT, DELETE and the PATCH that sets had [good:one effect], though 201 became 200 and 204 became 404: **idempotent means the same effect, not the same response**. The PATCH that adds and POST [bad:acted every time].`,
  },
  {
    heading: "Invia di nuovo la stessa richiesta. Che cosa cambia sul server?",
    send: "Invia",
    sendAgain: "Invia ancora",
    reset: "Ricomincia",
    responses: "Risposte",
    server: "Ordini sul server",
    empty: "nessuno",
    changed: "effetto",
    unchanged: "nulla",
    effects: (one) => (one ? "effetto" : "effetti"),
    promised: "HTTP garantisce che questo metodo è idempotente.",
    unpromised: "HTTP non garantisce nulla: dipende dall'API.",
    caption: (times) =>
      [
        "Cinque server hanno ciascuno l'ordine #1, con un articolo. Invia a ognuno la sua richiesta.",
        "Ogni richiesta ha avuto il suo effetto. Ora immagina che le risposte siano andate perse, e invia ancora.",
      ][times] ??
      `Dopo ${number(times)} invii PUT, DELETE e il PATCH che imposta hanno avuto [good:un solo effetto], anche se 201 è diventato 200 e 204 è diventato 404: **idempotente vuol dire stesso effetto, non stessa risposta**. Il PATCH che somma e POST [bad:agiscono ogni volta].`,
  },
);
