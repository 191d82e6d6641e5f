import { counted, number } from "../../i18n/format";
import { bilingual } from "../../i18n/language";
import type { LabText } from "../../lab-kit/page";

const STATUSES = {
  400: "400 Bad Request",
  401: "401 Unauthorized",
  403: "403 Forbidden",
  404: "404 Not Found",
  422: "422 Unprocessable Content",
  501: "501 Not Implemented",
};

export const labText = bilingual<LabText>(
  {
    title: "HTTP",
    presets: {
      "retry-everything": {
        name: "Retry every error",
        question: "Some requests are unlucky, others are wrong. Does retrying help both?",
      },
      "retry-nothing": {
        name: "Never retry",
        question: "If retries can be wasted, why not do without them?",
      },
    },
    params: {
      "retry-on": {
        label: "Retry",
        choices: { everything: "every error", transient: "transient errors", nothing: "never" },
      },
      clients: { label: "Clients" },
      "spread-ms": { label: "Clients arrive over" },
      wrong: { label: "Wrong requests" },
      status: { label: "A wrong request gets", choices: STATUSES },
      busy: { label: "Server busy (503)" },
    },
    metrics: {
      requests: "requests",
      gaveUp: "gave up on a 503",
      served: "served",
      busy: "found the server busy",
      refused: "wrong requests",
      wasted: "wasted requests",
    },
  },
  {
    title: "HTTP",
    presets: {
      "retry-everything": {
        name: "Riprova ogni errore",
        question: "Alcune richieste sono sfortunate, altre sbagliate. Riprovare aiuta entrambe?",
      },
      "retry-nothing": {
        name: "Non riprovare mai",
        question: "Se i retry possono andare sprecati, perché non farne a meno?",
      },
    },
    params: {
      "retry-on": {
        label: "Riprova",
        choices: { everything: "ogni errore", transient: "gli errori transitori", nothing: "mai" },
      },
      clients: { label: "Client" },
      "spread-ms": { label: "I client arrivano in" },
      wrong: { label: "Richieste sbagliate" },
      status: { label: "Una richiesta sbagliata riceve", choices: STATUSES },
      busy: { label: "Server occupato (503)" },
    },
    metrics: {
      requests: "richieste",
      gaveUp: "rinunce dopo un 503",
      served: "serviti",
      busy: "server occupato",
      refused: "richieste sbagliate",
      wasted: "richieste sprecate",
    },
  },
);

export const text = bilingual(
  {
    tab: "Wasted retries",
    picture: "A tower of requests for each client. The button below lists them.",
    table: "Each client's answers",
    foot: (shown: number, total: number) =>
      `One tower a client, one block a request${shown < total ? ` (first ${shown} of ${number(total)})` : ""}`,
    legend: (status: string) =>
      `A [fault:503] is bad luck, and the next try may get a [good:200]. A [muted:${status}] is about the request itself, so [bad:each repeat] gets the same answer.`,
    both: "Both sides:",
    wasted: (count: number, status: string) =>
      `[bad:${counted(count, "request was", "requests were")} wasted], since a repeated ${status} is still a ${status}`,
    stoppedAtOnce: (status: string) => `nobody repeated a [muted:${status}]`,
    gaveUp: (count: number) =>
      `[bad:${counted(count, "client", "clients")} gave up] on a 503 that might have passed`,
    served: (count: number, all: boolean) =>
      `[good:${counted(count, "client was", "clients were")} served]${all ? ", as many as could be" : ""}`,
  },
  {
    tab: "Retry sprecati",
    picture: "Una torre di richieste per ogni client. Il pulsante qui sotto le elenca.",
    table: "Le risposte di ogni client",
    foot: (shown, total) =>
      `Una torre per client, un blocco per richiesta${shown < total ? ` (primi ${shown} su ${number(total)})` : ""}`,
    legend: (status) =>
      `Un [fault:503] è sfortuna, e il tentativo dopo può ricevere un [good:200]. Un [muted:${status}] riguarda la richiesta stessa, quindi [bad:ogni ripetizione] riceve la stessa risposta.`,
    both: "Su entrambi i lati:",
    wasted: (count, status) =>
      `[bad:${counted(count, "richiesta sprecata", "richieste sprecate")}], perché un ${status} ripetuto resta un ${status}`,
    stoppedAtOnce: (status) => `nessuno ha ripetuto un [muted:${status}]`,
    gaveUp: (count) =>
      `[bad:${counted(count, "client ha rinunciato", "client hanno rinunciato")}] dopo un 503 che poteva passare`,
    served: (count, all) =>
      `[good:${counted(count, "client servito", "client serviti")}]${all ? ", il massimo possibile" : ""}`,
  },
);
