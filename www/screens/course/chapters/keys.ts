import { bilingual } from "../../../i18n/language";
import { payments, paymentsFaultViews, paymentsSides } from "../../../labs/payments";
import { type Chapter, type Experiment, experiment } from "../step";
import { claim, client, lookup } from "./payment-code";

export const ONE_PAYMENT = "payments=1&lose-request=0&lose-response=0";
export const LOST_RESPONSE = `${ONE_PAYMENT}&faults=lose.response.1.1&a.key=none`;

const TIMES_EN = ["Never", "Once", "Twice"];
const TIMES_IT = ["Mai", "Una volta", "Due volte"];
const chargesOnA: Experiment["predict"] = { side: "a", metric: "charges", upTo: [0, 1] };

export const keys: Chapter = {
  text: bilingual(
    { title: "Keys", blurb: "A lost response, a double charge, and the header that stops it." },
    { title: "Chiavi", blurb: "Una risposta persa, un doppio addebito e l'header che lo evita." },
  ),
  steps: [
    experiment({
      name: "lost-response",
      page: payments,
      query: LOST_RESPONSE,
      show: {
        story: paymentsFaultViews,
        code: {
          a: client(" ", "pay(amount)"),
          b: client("const key = crypto.randomUUID();", "pay(amount, key)"),
        },
      },
      predict: chargesOnA,
      text: bilingual(
        {
          title: "Silence does not mean no",
          setup:
            "The bank takes the money, but the response is [fault:lost] on its way back. The app hears nothing, so it [retry:retries]. On side B, both attempts carry the same key.",
          question: "How often is the customer on side A charged?",
          options: TIMES_EN,
          explain: (a, b) =>
            `[money:Charges]: ${a("charges")} on side A, ${b("charges")} on side B. A client cannot tell a lost request from a lost response. The key lets the server tell: it finds the saved receipt and sends that again.`,
        },
        {
          title: "Il silenzio non è un no",
          setup:
            "La banca preleva, ma la risposta si [fault:perde] sulla via del ritorno. L'app non sente nulla e [retry:riprova]. Sul lato B, i due tentativi portano la stessa chiave.",
          question: "Quante volte paga il cliente del lato A?",
          options: TIMES_IT,
          explain: (a, b) =>
            `[money:Addebiti]: ${a("charges")} sul lato A, ${b("charges")} sul lato B. Un client non distingue una richiesta persa da una risposta persa. Con la chiave ci riesce il server: ritrova la ricevuta salvata e la rimanda.`,
        },
      ),
    }),
    experiment({
      name: "keys",
      flavour: "goal",
      page: payments,
      query: "preset=lost-responses",
      show: { stage: paymentsSides },
      predict: { side: "a", metric: "doubleCharged", upTo: [5, 40] },
      text: bilingual(
        {
          title: "A hundred customers, one bad network",
          setup:
            "Three attempts in ten fail: some [fault:lose] the request, some the response. Both sides lose the very same messages. Only side B sends an `Idempotency-Key`.",
          question: "Without a key, how many customers pay more than once?",
          options: ["5 at most", "From 6 to 40", "More than 40"],
          explain: (a, b) =>
            `[bad:Charged twice]: ${a("doubleCharged")} without a key, ${b("doubleCharged")} with one. A lost request does no harm; a lost response hides a charge that has already happened. With a key, each payment is charged at most once.`,
        },
        {
          title: "Cento clienti e una pessima rete",
          setup:
            "Tre tentativi su dieci falliscono: a volte si [fault:perde] la richiesta, a volte la risposta. I due lati perdono gli stessi identici messaggi. Solo il lato B invia una `Idempotency-Key`.",
          question: "Senza chiave, quanti clienti pagano più di una volta?",
          options: ["Al massimo 5", "Da 6 a 40", "Più di 40"],
          explain: (a, b) =>
            `[bad:Addebiti doppi]: ${a("doubleCharged")} senza chiave, ${b("doubleCharged")} con la chiave. Una richiesta persa non fa danni; una risposta persa nasconde un addebito già avvenuto. Con la chiave, ogni pagamento è addebitato al massimo una volta.`,
        },
      ),
    }),
    experiment({
      name: "new-key",
      flavour: "beyond",
      page: payments,
      query: `${ONE_PAYMENT}&faults=lose.response.1.1&a.key=per-attempt`,
      show: {
        story: paymentsFaultViews,
        code: {
          a: client("const key = () => crypto.randomUUID();", "pay(amount, key())"),
          b: client("const key = crypto.randomUUID();", "pay(amount, key)"),
        },
      },
      predict: chargesOnA,
      text: bilingual(
        {
          title: "One key per request?",
          setup:
            "The textbook recipe makes the key right next to the call. Put that inside a retry loop, as on side A, and every attempt gets a key of its own. The first response is [fault:lost] again.",
          question: "How often is the customer on side A charged?",
          options: TIMES_EN,
          explain: (a, b) =>
            `[money:Charges]: ${a("charges")} against ${b("charges")}. To the server, a new key is a new payment. A key names the operation, not the attempt: make it once, before the loop, and keep it until you have an answer.`,
        },
        {
          title: "Una chiave per richiesta?",
          setup:
            "La ricetta da manuale crea la chiave accanto alla chiamata. Mettila dentro un ciclo di retry, come sul lato A, e ogni tentativo avrà la sua. La prima risposta si [fault:perde] di nuovo.",
          question: "Quante volte paga il cliente del lato A?",
          options: TIMES_IT,
          explain: (a, b) =>
            `[money:Addebiti]: ${a("charges")} contro ${b("charges")}. Per il server, una chiave nuova è un pagamento nuovo. La chiave dà il nome all'operazione, non al tentativo: creala una volta, prima del ciclo, e tienila finché non hai un esito.`,
        },
      ),
    }),
    experiment({
      name: "race",
      flavour: "beyond",
      page: payments,
      query: `${ONE_PAYMENT}&preset=race&charge-max-ms=300&faults=duplicate.request.1.1`,
      show: { story: paymentsFaultViews, code: { a: lookup, b: claim("charge(amount, key)") } },
      predict: chargesOnA,
      text: bilingual(
        {
          title: "Two requests at once",
          setup:
            "Side A is the textbook handler: look the key up, charge, save. It copes with a late retry. Now a double click sends a [retry:copy] while the first request is still at the bank.",
          question: "The key is the same. How often does side A charge?",
          options: TIMES_EN,
          explain: (a, b) =>
            `[money:Charges]: ${a("charges")} against ${b("charges")}. Both requests ran \`get\` before either ran \`set\`, so both found nothing. Side B checks and reserves the key in one step. The loser gets a 409 and asks again later.`,
        },
        {
          title: "Due richieste insieme",
          setup:
            "Il lato A è l'handler da manuale: cerca la chiave, addebita, salva. Con un retry tardivo funziona. Ora un doppio clic manda una [retry:copia] mentre la prima richiesta è ancora in banca.",
          question: "La chiave è la stessa. Quante volte addebita il lato A?",
          options: TIMES_IT,
          explain: (a, b) =>
            `[money:Addebiti]: ${a("charges")} contro ${b("charges")}. Le due richieste hanno fatto \`get\` prima che una arrivasse a \`set\`, e nessuna ha trovato nulla. Il lato B controlla e prenota la chiave in un colpo solo. Chi perde riceve un 409 e riprova più tardi.`,
        },
      ),
    }),
    experiment({
      name: "crash",
      flavour: "beyond",
      page: payments,
      query: `${ONE_PAYMENT}&key=stable&faults=crash.after-charge.1.1&a.forward-key=off&b.forward-key=on`,
      show: {
        story: paymentsFaultViews,
        code: { a: claim("charge(amount)"), b: claim("charge(amount, key)") },
      },
      predict: chargesOnA,
      text: bilingual(
        {
          title: "A crash at the worst moment",
          setup:
            "Both sides claim the key first. The server [fault:crashes] after the charge and before saving it. After 3 seconds the claim lapses, so that the customer is not locked out for good.",
          question: "How often does side A charge?",
          options: TIMES_EN,
          explain: (a, b) =>
            `[money:Charges]: ${a("charges")} against ${b("charges")}. Whoever takes over a lapsed claim cannot know that the money has moved. Only the bank knows, so side B passes the key on and lets the bank spot the repeat.`,
        },
        {
          title: "Un crash nel momento peggiore",
          setup:
            "Entrambi i lati prenotano la chiave. Il server va in [fault:crash] dopo l'addebito e prima di salvarlo. Dopo 3 secondi la prenotazione scade, perché il cliente non resti bloccato per sempre.",
          question: "Quante volte addebita il lato A?",
          options: TIMES_IT,
          explain: (a, b) =>
            `[money:Addebiti]: ${a("charges")} contro ${b("charges")}. Chi subentra a una prenotazione scaduta non può sapere che i soldi si sono già mossi. Lo sa solo la banca: per questo il lato B le passa la chiave e lascia che sia lei a riconoscere la ripetizione.`,
        },
      ),
    }),
    {
      name: "which-key",
      flavour: "question",
      page: payments,
      options: ["key=per-attempt", "store=atomic", "store=lookup"].map(
        (design) => `${design}&charge-min-ms=200&charge-max-ms=2000`,
      ),
      metric: "doubleCharged",
      best: "least",
      text: bilingual(
        {
          title: "Your turn: the slow bank",
          question:
            "The network loses messages, and the bank sometimes takes longer than your timeout. Which design do you ship?",
          options: [
            "A new key for each attempt, claimed atomically",
            "One key for each payment, claimed atomically",
            "One key for each payment, looked up first and saved after the charge",
          ],
          measured: "customers charged twice out of 100, on average",
          why: "It takes both halves: a client that repeats the same key, and a server that reserves it before doing the work.",
        },
        {
          title: "Tocca a te: la banca lenta",
          question:
            "La rete perde messaggi, e a volte la banca ci mette più del tuo timeout. Quale soluzione mandi in produzione?",
          options: [
            "Una chiave nuova per ogni tentativo, con claim atomico",
            "Una chiave per ogni pagamento, con claim atomico",
            "Una chiave per ogni pagamento, cercata prima e salvata dopo l'addebito",
          ],
          measured: "i clienti su 100 che pagano due volte, in media",
          why: "Servono entrambe le metà: un client che ripete la stessa chiave e un server che la prenota prima di fare il lavoro.",
        },
      ),
    },
  ],
};
