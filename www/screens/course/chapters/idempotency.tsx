import type { MethodsDetail, Repeated } from "#core";
import { bilingual } from "../../../i18n/language";
import { momentTimeline } from "../../../lab-kit/playback";
import type { SideBySide } from "../../../lab-kit/SideBySide";
import { methods } from "../../../labs/methods";
import { Server } from "../../../labs/methods/Methods";
import { type Chapter, experiment } from "../step";

const REQUEST_EVERY_US = 1e6;

/** The methods lab has no clock, so here it is given one: a request each second. */
const repeating: SideBySide<MethodsDetail> = {
  figures: () => [],
  Scene: ({ run, time }) => (
    <div class="methods single">
      <Server
        request={run.settings.request as Repeated}
        times={Math.floor(time.value / REQUEST_EVERY_US)}
      />
    </div>
  ),
  legend: bilingual(
    "Both servers start with order #1. The [good:first effect] and each [bad:extra effect] are marked.",
    "I due server partono con l'ordine #1. Si vedono il [good:primo effetto] e ogni [bad:effetto di troppo].",
  ),
  caption: () => "",
  timeline: ({ a }) => {
    const sent = a.detail.responses.map((_, index) => (index + 1) * REQUEST_EVERY_US);
    return { ...momentTimeline([0, ...sent]), lengthMs: sent.length * 1_000 };
  },
};

export const idempotency: Chapter = {
  text: bilingual(
    {
      title: "Idempotency",
      blurb: "Which requests can be sent twice without harm, and which cannot.",
    },
    { title: "Idempotenza", blurb: "Quali richieste si possono ripetere senza danni, e quali no." },
  ),
  steps: [
    experiment({
      name: "same-effect",
      flavour: "goal",
      page: methods,
      query: "times=3&a.request=delete&b.request=post",
      show: { stage: repeating },
      predict: { side: "a", metric: "effects", upTo: [0, 1] },
      text: bilingual(
        {
          title: "The same request, three times",
          setup:
            "Networks repeat things, and so do impatient fingers. Side A receives the same `DELETE` three times. Side B receives the same `POST` three times.",
          question: "How many of the three `DELETE` requests change the server's data?",
          options: ["None", "Only the first", "More than one"],
          explain: (a, b) =>
            `Effects: ${a("effects")} for \`DELETE\`, ${b("effects")} for \`POST\`. \`DELETE\` is **idempotent**: repeating it has no further effect, even though the response turns from 204 to 404. \`POST\` is not, and every repeat is one more order.`,
        },
        {
          title: "La stessa richiesta, tre volte",
          setup:
            "Le reti ripetono, e le dita impazienti pure. Il lato A riceve tre volte la stessa `DELETE`. Il lato B riceve tre volte la stessa `POST`.",
          question: "Quante delle tre `DELETE` cambiano i dati sul server?",
          options: ["Nessuna", "Solo la prima", "Più di una"],
          explain: (a, b) =>
            `Effetti: ${a("effects")} con \`DELETE\`, ${b("effects")} con \`POST\`. \`DELETE\` è **idempotente**: ripeterla non ha altri effetti, anche se la risposta passa da 204 a 404. \`POST\` non lo è, e ogni ripetizione è un ordine in più.`,
        },
      ),
    }),
    {
      name: "safe-to-repeat",
      flavour: "question",
      page: methods,
      options: ["request=post", "request=patch-add", "request=patch-set"].map(
        (request) => `${request}&times=3`,
      ),
      metric: "effects",
      best: "least",
      text: bilingual(
        {
          title: "Your turn: safe to repeat",
          question:
            "A request times out, and you cannot tell whether it arrived. Which of these can you simply send again?",
          options: [
            "`POST` a new order",
            "`PATCH`: add 1 to the quantity",
            "`PATCH`: set the quantity to 3",
          ],
          measured: "changes to the data after three sends",
          why: "“Make it so” can be repeated; “do one more” cannot. With `PATCH`, the method promises nothing and the body decides.",
        },
        {
          title: "Tocca a te: si può ripetere?",
          question:
            "Una richiesta va in timeout e non sai se è arrivata. Quale di queste puoi rimandare così com'è?",
          options: [
            "`POST` di un nuovo ordine",
            "`PATCH`: aggiungi 1 alla quantità",
            "`PATCH`: imposta la quantità a 3",
          ],
          measured: "le modifiche ai dati dopo tre invii",
          why: "«Fa' che sia così» si può ripetere; «fanne un altro» no. Con `PATCH` il metodo non promette nulla: decide il corpo della richiesta.",
        },
      ),
    },
  ],
};
