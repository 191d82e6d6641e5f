import type { WebhookFact } from "#core";
import { bilingual } from "../../../i18n/language";
import { webhook, webhookFaultViews, webhookSides } from "../../../labs/webhook";
import { type Chapter, during, experiment, type Line } from "../step";

const on = during<WebhookFact>;
const verify: Line<WebhookFact> = ["verifySignature(req.rawBody);", on("deliver")];
const store: Line<WebhookFact> = [
  "await inbox.insertOnce(event);",
  (event) =>
    on("stored", "duplicate-ignored")(event) ||
    event.hazard?.site.startsWith("before-store") === true,
];
const answer: Line<WebhookFact> = ["res.sendStatus(200);", on("answered")];
const process: Line<WebhookFact> = ["worker.process(inbox);", on("applied")];

const QUIET = "lose-request=0&lose-response=0&duplicate=0&late=0&tamper=0&replay=0";

export const webhooks: Chapter = {
  text: bilingual(
    {
      title: "Webhooks",
      blurb: "Now you are the server: events come late, twice, or from a forger.",
    },
    {
      title: "Webhook",
      blurb: "Ora il server sei tu: gli eventi arrivano tardi, doppi o falsificati.",
    },
  ),
  steps: [
    experiment({
      name: "duplicates",
      flavour: "mistake",
      page: webhook,
      query: "preset=duplicates&tamper=0&replay=0",
      show: { stage: webhookSides },
      predict: { side: "a", metric: "appliedTwice", upTo: [0] },
      text: bilingual(
        {
          title: "“It will only come once”",
          setup:
            "A provider tells your shop about 72 events. When your 200 is [fault:lost] or late, it sends the event again, and now and then an event simply comes twice. Both sides check signatures. Only side B remembers event ids.",
          question: "Every signature is valid. Does side A apply any event twice?",
          options: ["No, the signature rules that out", "Yes"],
          explain: (a, b) =>
            `[bad:Applied twice]: ${a("appliedTwice")} against ${b("appliedTwice")}. A repeat is just as genuine as the original. The provider is a client that retries, and the event id is its idempotency key: store it, and answer 200 to repeats without acting.`,
        },
        {
          title: "«Tanto arriva una volta sola»",
          setup:
            "Un provider comunica al tuo negozio 72 eventi. Se il tuo 200 si [fault:perde] o tarda, rimanda l'evento, e ogni tanto ne arriva uno doppio comunque. Entrambi i lati verificano la firma. Solo il lato B si ricorda gli id degli eventi.",
          question: "Le firme sono tutte valide. Il lato A applica qualche evento due volte?",
          options: ["No, la firma lo esclude", "Sì"],
          explain: (a, b) =>
            `[bad:Applicati due volte]: ${a("appliedTwice")} contro ${b("appliedTwice")}. Un duplicato è autentico quanto l'originale. Il provider è un client che riprova, e l'id dell'evento è la sua chiave di idempotenza: salvalo, e ai duplicati rispondi 200 senza fare altro.`,
        },
      ),
    }),
    experiment({
      name: "replay",
      flavour: "beyond",
      page: webhook,
      query: "preset=replay",
      show: { stage: webhookSides },
      predict: { side: "a", metric: "appliedReplay", upTo: [0] },
      text: bilingual(
        {
          title: "A genuine signature, too late",
          setup:
            "A forger alters some requests, and **replays** others unchanged, long after their ids have been forgotten. Both sides verify the HMAC. Only side B also checks the signed timestamp.",
          question: "Does the forger get anything past side A?",
          options: ["No, it does not have the secret", "Yes"],
          explain: (a, b) =>
            `[bad:Replays applied]: ${a("appliedReplay")} against ${b("appliedReplay")}. The HMAC stopped every altered request, but a copied one keeps its valid signature. Verify the raw bytes, and refuse timestamps more than a few minutes old.`,
        },
        {
          title: "Una firma vera, fuori tempo",
          setup:
            "Un falsario altera alcune richieste e ne rimanda altre tali e quali (**replay**), quando i loro id sono ormai dimenticati. Entrambi i lati verificano l'HMAC. Solo il lato B controlla anche il timestamp firmato.",
          question: "Il falsario riesce a far passare qualcosa sul lato A?",
          options: ["No, non conosce il segreto", "Sì"],
          explain: (a, b) =>
            `[bad:Replay applicati]: ${a("appliedReplay")} contro ${b("appliedReplay")}. L'HMAC ha fermato ogni richiesta alterata, ma una copia conserva la sua firma valida. Verifica i byte originali e rifiuta i timestamp più vecchi di qualche minuto.`,
        },
      ),
    }),
    experiment({
      name: "early-2xx",
      flavour: "beyond",
      page: webhook,
      query: `preset=early-2xx&orders=1&events=1&crash=0&${QUIET}&faults=crash.before-store.1.1`,
      show: {
        story: webhookFaultViews,
        code: { a: [verify, answer, store, process], b: [verify, store, answer, process] },
      },
      predict: { side: "a", metric: "applied", upTo: [0] },
      text: bilingual(
        {
          title: "Answering too soon",
          setup:
            "The textbook recipe says to answer 2xx and handle the event later. Side A answers first of all. Side B stores the event and then answers. Both [fault:crash] just before storing.",
          question: "Is side A's event ever applied?",
          options: ["No, never", "Yes, when the provider retries"],
          explain: (a, b) =>
            `[good:Events applied]: ${a("applied")} against ${b("applied")}. A 2xx means “it is mine now, stop sending it”. Side A said so while the event was only in memory. Verify, store, answer, and only then do the slow work.`,
        },
        {
          title: "Rispondere troppo presto",
          setup:
            "La ricetta da manuale dice di rispondere 2xx e gestire l'evento dopo. Il lato A risponde per prima cosa. Il lato B salva l'evento e poi risponde. Entrambi vanno in [fault:crash] subito prima di salvare.",
          question: "L'evento del lato A verrà mai applicato?",
          options: ["No, mai", "Sì, quando il provider riprova"],
          explain: (a, b) =>
            `[good:Eventi applicati]: ${a("applied")} contro ${b("applied")}. Un 2xx vuol dire «ora è mio, smetti di mandarlo». Il lato A l'ha detto quando l'evento era solo in memoria. Verifica, salva, rispondi, e solo dopo fai il lavoro lento.`,
        },
      ),
    }),
    {
      name: "which-defence",
      flavour: "question",
      page: webhook,
      options: [
        "verify=on&dedupe=off&answer=after-processing",
        "verify=off&dedupe=off&answer=after-storing",
        "verify=off&dedupe=on&answer=after-processing",
      ].map((receiver) => `${receiver}&skip-stale=off&tamper=0&replay=0`),
      metric: "appliedTwice",
      best: "least",
      text: bilingual(
        {
          title: "Your turn: two parcels",
          question:
            "A customer got two parcels, because one “paid” event was handled twice. Which change prevents that?",
          options: [
            "Verify the signature",
            "Answer 200 sooner",
            "Record each event id, and skip those already seen",
          ],
          measured: "events applied twice out of 72, on average",
          why: "The other two are worth having, for other reasons. But a 200 can be lost however fast you send it, so the endpoint itself must be idempotent.",
        },
        {
          title: "Tocca a te: due pacchi",
          question:
            "Un cliente ha ricevuto due pacchi, perché un evento «pagato» è stato gestito due volte. Quale modifica lo impedisce?",
          options: [
            "Verificare la firma",
            "Rispondere 200 più in fretta",
            "Registrare l'id di ogni evento e saltare quelli già visti",
          ],
          measured: "gli eventi applicati due volte su 72, in media",
          why: "Le altre due servono, ma per altri motivi. Un 200 si può perdere per quanto in fretta lo mandi: è l'endpoint stesso che deve essere idempotente.",
        },
      ),
    },
  ],
};
