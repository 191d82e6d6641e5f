import { bilingual } from "../../../i18n/language";
import { herd, herdSides } from "../../../labs/herd";
import { http, httpSides } from "../../../labs/http";
import { payments, paymentsFaultViews } from "../../../labs/payments";
import { type Chapter, experiment } from "../step";
import { ONE_PAYMENT } from "./keys";
import { client } from "./payment-code";
import { retryQuizzes } from "./retry-quizzes";

const loop = (attempts: number) =>
  client("const key = crypto.randomUUID();", "pay(amount, key)", attempts);

export const retries: Chapter = {
  text: bilingual(
    {
      title: "Retries",
      blurb: "How long to wait, what not to retry, and when retries become the outage.",
    },
    {
      title: "Retry",
      blurb: "Quanto aspettare, che cosa non ritentare e quando il guasto sono i retry.",
    },
  ),
  steps: [
    experiment({
      name: "loop",
      page: payments,
      query: `${ONE_PAYMENT}&key=stable&a.attempts=3&faults=lose.request.1.1,lose.request.1.2,lose.request.1.3`,
      show: { story: paymentsFaultViews, code: { a: loop(3), b: loop(5) } },
      predict: { side: "a", metric: "confirmed", upTo: [0] },
      text: bilingual(
        {
          title: "Inside a retry loop",
          setup:
            "Three requests in a row get [fault:lost]. After each timeout the client [wait:backs off], about twice as long as the time before. Side A allows 3 attempts, side B allows 5.",
          question: "Does side A's payment go through?",
          options: ["No, it gives up first", "Yes, on its last retry"],
          explain: (a, b) =>
            `Side A stopped after ${a("attempts")} attempts; side B needed ${b("attempts")}. The first try counts, so 3 attempts are only 2 [retry:retries]. Every loop needs a limit, and a plan for what to tell the user when it is reached.`,
        },
        {
          title: "Dentro un ciclo di retry",
          setup:
            "Tre richieste di fila vanno [fault:perse]. Dopo ogni timeout il client [wait:attende], circa il doppio della volta prima. Il lato A concede 3 tentativi, il lato B 5.",
          question: "Il pagamento del lato A va a buon fine?",
          options: ["No, rinuncia prima", "Sì, all'ultimo retry"],
          explain: (a, b) =>
            `Il lato A si è fermato a ${a("attempts")} tentativi; al lato B ne sono serviti ${b("attempts")}. Conta anche il primo, quindi 3 tentativi sono solo 2 [retry:retry]. Ogni ciclo ha bisogno di un limite, e di qualcosa da dire all'utente quando lo raggiunge.`,
        },
      ),
    }),
    experiment({
      name: "no-backoff",
      flavour: "mistake",
      page: herd,
      query: "a.backoff=immediate&b.backoff=exponential",
      show: { stage: herdSides },
      predict: { side: "a", metric: "served", upTo: [75, 150] },
      text: bilingual(
        {
          title: "Retrying at once",
          setup:
            "200 clients reach a small server together. It turns away whoever does not fit in its queue. Everyone has 5 attempts: side A uses them straight away, side B [wait:waits] longer each time.",
          question: "How many of side A's 200 clients get served?",
          options: ["75 at most", "From 76 to 150", "More than 150"],
          explain: (a, b) =>
            `[good:Served]: ${a("served")} with no wait, ${b("served")} with backoff. Instant retries spend every attempt while the server is still full. Waiting helps, but look at side B's spikes: the whole herd still comes back together.`,
        },
        {
          title: "Riprovare subito",
          setup:
            "200 client arrivano insieme su un piccolo server, che respinge chi non entra in coda. Tutti hanno 5 tentativi: il lato A li usa subito, il lato B [wait:attende] ogni volta di più.",
          question: "Quanti dei 200 client del lato A vengono serviti?",
          options: ["Al massimo 75", "Da 76 a 150", "Più di 150"],
          explain: (a, b) =>
            `[good:Serviti]: ${a("served")} senza attesa, ${b("served")} con il backoff. Chi riprova subito brucia tutti i tentativi mentre il server è ancora pieno. Aspettare aiuta, ma guarda i picchi del lato B: la folla torna ancora tutta insieme.`,
        },
      ),
    }),
    experiment({
      name: "jitter",
      flavour: "goal",
      page: herd,
      query: "preset=jitter",
      show: { stage: herdSides },
      predict: { side: "b", metric: "served", upTo: [130, 180] },
      text: bilingual(
        {
          title: "A little randomness",
          setup:
            "With plain backoff, on side A, about half of the clients get through. Side B changes one thing: each client adds a random 0 to 300 ms to every [wait:wait]. That is **jitter**.",
          question: "How many of side B's 200 clients get served?",
          options: ["130 at most", "From 131 to 180", "More than 180"],
          explain: (a, b) =>
            `[good:Served]: ${b("served")} with jitter, ${a("served")} without, and with ${b("requests")} requests instead of ${a("requests")}. The server is the same. Jitter spreads the [retry:retries] into the gaps in which it used to sit idle.`,
        },
        {
          title: "Un pizzico di caso",
          setup:
            "Con il solo backoff, sul lato A, passa circa metà dei client. Il lato B cambia una cosa: ogni client aggiunge a ogni [wait:attesa] da 0 a 300 ms a caso. È il **jitter**.",
          question: "Quanti dei 200 client del lato B vengono serviti?",
          options: ["Al massimo 130", "Da 131 a 180", "Più di 180"],
          explain: (a, b) =>
            `[good:Serviti]: ${b("served")} con il jitter, ${a("served")} senza, e con ${b("requests")} richieste invece di ${a("requests")}. Il server è lo stesso. Il jitter sparge i [retry:retry] negli intervalli in cui prima restava fermo.`,
        },
      ),
    }),
    experiment({
      name: "retry-4xx",
      flavour: "mistake",
      page: http,
      query: "preset=retry-everything&clients=20",
      show: { stage: httpSides },
      predict: { side: "a", metric: "wasted", upTo: [0, 7] },
      text: bilingual(
        {
          title: "Retrying a 400",
          setup:
            "Some of these 20 clients send a malformed request and get a 400. Others just meet a busy server and get a 503. Side A retries every error; side B retries only the 503.",
          question: "How many of side A's requests are pure waste?",
          options: ["None: a retry is always worth a try", "From 1 to 7", "8 or more"],
          explain: (a, b) =>
            `[bad:Wasted requests]: ${a("wasted")} against ${b("wasted")}. [good:Served]: ${a("served")} against ${b("served")}. A wrong request stays wrong however often you send it. The few 4xx worth a retry are about timing: 408, 425, 429, and 409 for a key in flight.`,
        },
        {
          title: "Ritentare un 400",
          setup:
            "Alcuni di questi 20 client mandano una richiesta malformata e ricevono un 400. Altri trovano solo il server occupato e ricevono un 503. Il lato A ritenta ogni errore; il lato B solo il 503.",
          question: "Quante richieste del lato A sono puro spreco?",
          options: ["Nessuna: tentar non nuoce", "Da 1 a 7", "8 o più"],
          explain: (a, b) =>
            `[bad:Richieste sprecate]: ${a("wasted")} contro ${b("wasted")}. [good:Serviti]: ${a("served")} contro ${b("served")}. Una richiesta sbagliata resta sbagliata, per quante volte la mandi. I pochi 4xx da ritentare sono questione di tempi: 408, 425, 429, e 409 per una chiave in corso.`,
        },
      ),
    }),
    experiment({
      name: "retry-after",
      flavour: "beyond",
      page: herd,
      query: "preset=retry-after",
      show: { stage: herdSides },
      predict: { side: "a", metric: "served", upTo: [120, 180] },
      text: bilingual(
        {
          title: "“Come back in 3 seconds”",
          setup:
            "The server is down for 3 seconds, and every 503 says `Retry-After: 3`. Side A waits exactly that, as the textbook recipe does. Side B waits that, plus its backoff with jitter.",
          question: "How many of side A's 200 obedient clients get served?",
          options: ["120 at most", "From 121 to 180", "More than 180"],
          explain: (a, b) =>
            `[good:Served]: ${a("served")} against ${b("served")}. Tell a crowd the same time and it returns as a crowd. Treat the header as a minimum and add jitter. It may also hold a date, which \`parseInt\` turns into no wait at all.`,
        },
        {
          title: "«Torna tra 3 secondi»",
          setup:
            "Il server è giù per 3 secondi, e ogni 503 dice `Retry-After: 3`. Il lato A aspetta esattamente quello, come nella ricetta da manuale. Il lato B aspetta quello, più il suo backoff con jitter.",
          question: "Quanti dei 200 client obbedienti del lato A vengono serviti?",
          options: ["Al massimo 120", "Da 121 a 180", "Più di 180"],
          explain: (a, b) =>
            `[good:Serviti]: ${a("served")} contro ${b("served")}. Dai a una folla lo stesso orario e tornerà in folla. Prendi l'header come un minimo e aggiungi il jitter. Può contenere anche una data, che con \`parseInt\` diventa un'attesa nulla.`,
        },
      ),
    }),
    experiment({
      name: "overload",
      flavour: "beyond",
      page: herd,
      query: "preset=budget",
      show: { stage: herdSides },
      predict: { side: "a", metric: "recovered", upTo: [0] },
      text: bilingual(
        {
          title: "Frozen for ten seconds",
          setup:
            "Steady traffic, well within capacity, and every client uses backoff with jitter. The server freezes for 10 seconds, then works at full speed again. Side B also has a **retry budget**.",
          question: "A minute later, is side A back to normal?",
          options: ["No, it is still failing", "Yes, the freeze is long over"],
          explain: (a, b) =>
            `[good:Served]: ${a("served")} against ${b("served")}. The queue grew longer than the timeout, so the server works for clients who have left, and their [retry:retries] keep it full. Jitter only spreads load; a budget cuts it.`,
        },
        {
          title: "Dieci secondi di blocco",
          setup:
            "Traffico costante, ben sotto la capacità, e tutti usano backoff con jitter. Il server si blocca per 10 secondi, poi riparte a pieno ritmo. Il lato B ha anche un **budget di retry**.",
          question: "Un minuto dopo, il lato A è tornato alla normalità?",
          options: ["No, continua a fallire", "Sì, il blocco è passato da un pezzo"],
          explain: (a, b) =>
            `[good:Serviti]: ${a("served")} contro ${b("served")}. L'attesa in coda ha superato il timeout: il server lavora per client già andati via, e i loro [retry:retry] lo tengono pieno. Il jitter distribuisce soltanto il carico; un budget lo riduce.`,
        },
      ),
    }),
    ...retryQuizzes,
  ],
};
