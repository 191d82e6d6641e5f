import type { Belief, Standing } from "#core";
import { bilingual } from "../../i18n/language";
import type { StoryText } from "../../lab-kit/faults/spec";
import type { LabText } from "../../lab-kit/page";

export const labText = bilingual<LabText>(
  {
    title: "Payments",
    presets: {
      "lost-responses": {
        name: "Lost responses",
        question: "The answer never came, so the customer tries again. Who pays twice?",
      },
      "new-key": {
        name: "A new key on every retry",
        question: "Is any key enough, or must it be the same one each time?",
      },
      race: {
        name: "The race in get-then-set",
        question: "What if the retry arrives while the first attempt is still charging?",
      },
      "other-amount": {
        name: "Same key, another amount",
        question: "What if a key comes back with a different amount?",
      },
      "expired-key": {
        name: "An expired key",
        question: "If the bank never sees the key, how long must the server remember it?",
      },
      exercise: {
        name: "Guided exercise: 30% failures",
        question: "Failures, retries, one charge: does the measurement match the theory?",
      },
    },
    params: {
      key: {
        label: "Key",
        choices: { none: "none", "per-attempt": "new each try", stable: "stable" },
      },
      store: {
        label: "Store",
        choices: { none: "none", lookup: "get, then set", atomic: "atomic claim" },
      },
      "forward-key": { label: "Pass the key to the bank", choices: { auto: "if atomic" } },
      "require-key": { label: "Refuse requests without a key" },
      "lease-ms": { label: "Lease", zero: "none" },
      "ttl-s": { label: "Keys expire after" },
      payments: { label: "Customers" },
      "spread-ms": { label: "Customers arrive over" },
      "lose-request": { label: "Requests lost" },
      "lose-response": { label: "Responses lost" },
      crash: { label: "Crashes after a charge" },
      "reuse-key": { label: "Second orders" },
      "charge-min-ms": { label: "Fastest charge" },
      "charge-max-ms": { label: "Slowest charge" },
      "retry-409": { label: "Retry after a 409" },
      "follow-up": { label: "Ask once more, much later" },
    },
    metrics: {
      attempts: "attempts",
      charges: "charges",
      confirmed: "confirmed",
      doubleCharged: "charged twice",
      chargedUnconfirmed: "unseen charges",
      confirmedUncharged: "false receipts",
      refused: "refused",
      gaveUp: "gave up",
      believedCents: "cents believed paid",
      chargedCents: "cents charged",
      overchargedCents: "cents charged in excess",
    },
  },
  {
    title: "Pagamenti",
    presets: {
      "lost-responses": {
        name: "Risposte perse",
        question: "La risposta non arriva e il cliente riprova. Chi paga due volte?",
      },
      "new-key": {
        name: "Una chiave nuova a ogni retry",
        question: "Basta una chiave qualsiasi, o deve essere sempre la stessa?",
      },
      race: {
        name: "La race di get e poi set",
        question: "E se il retry arriva mentre il primo addebito è ancora in corso?",
      },
      "other-amount": {
        name: "Stessa chiave, altro importo",
        question: "E se una chiave torna con un importo diverso?",
      },
      "expired-key": {
        name: "Una chiave scaduta",
        question: "Se la banca non vede la chiave, per quanto deve ricordarla il server?",
      },
      exercise: {
        name: "Esercizio guidato: 30% di errori",
        question: "Errori, retry, un solo addebito: la misura conferma la teoria?",
      },
    },
    params: {
      key: {
        label: "Chiave",
        choices: { none: "nessuna", "per-attempt": "sempre nuova", stable: "stabile" },
      },
      store: {
        label: "Store",
        choices: { none: "nessuno", lookup: "get, poi set", atomic: "claim atomico" },
      },
      "forward-key": { label: "Passa la chiave alla banca", choices: { auto: "se atomico" } },
      "require-key": { label: "Rifiuta le richieste senza chiave" },
      "lease-ms": { label: "Lease", zero: "nessuno" },
      "ttl-s": { label: "Le chiavi durano" },
      payments: { label: "Clienti" },
      "spread-ms": { label: "I clienti arrivano in" },
      "lose-request": { label: "Richieste perse" },
      "lose-response": { label: "Risposte perse" },
      crash: { label: "Crash dopo un addebito" },
      "reuse-key": { label: "Secondo ordine" },
      "charge-min-ms": { label: "Addebito più rapido" },
      "charge-max-ms": { label: "Addebito più lento" },
      "retry-409": { label: "Riprova dopo un 409" },
      "follow-up": { label: "Un ultimo tentativo, più tardi" },
    },
    metrics: {
      attempts: "tentativi",
      charges: "addebiti",
      confirmed: "confermati",
      doubleCharged: "addebiti doppi",
      chargedUnconfirmed: "addebiti non visti",
      confirmedUncharged: "ricevute false",
      refused: "rifiutati",
      gaveUp: "rinunce",
      believedCents: "centesimi creduti pagati",
      chargedCents: "centesimi addebitati",
      overchargedCents: "centesimi addebitati in più",
    },
  },
);

export const text = bilingual(
  {
    legend:
      "Each [request:request] or [retry:retry] can become a [money:charge]. When a message is [fault:lost], the customer [wait:waits] and tries again until the payment is [good:confirmed]. Watch the bank for [bad:wrong charges].",
    picture:
      "Customers send payments through a server to the bank. The table below lists the outcome for each.",
    customers: "Customers",
    server: "Server",
    bank: "Bank",
    theory: (value: string) => `theory ${value}`,
    customer: "Customer",
    firstOf: (shown: string, total: string) => `First ${shown} of ${total}`,
    believe: "Believed paid",
    bankCharged: "Bank took",
    openStory: (customer: number) => `#${customer}: open this payment's story`,
    storyOf: (customer: number, side: string) => `Customer ${customer}, side ${side}`,
    beliefs: {
      waiting: (amount) => `paying ${amount}…`,
      confirmed: (amount) => `paid ${amount}`,
      refused: (amount) => `${amount} refused`,
      "gave-up": (amount) => `gave up on ${amount}`,
    } satisfies Record<Belief, (amount: string) => string>,
    wrong: (standing: Standing, charges: number): string =>
      charges > 1
        ? `${charges} charges`
        : standing === "charged-unconfirmed"
          ? "unconfirmed"
          : "never charged",
    store: "Store",
    storeEmpty: "empty",
    entries: {
      claimed: (left: string) => `in flight, lease ${left}`,
      claimedForever: "in flight, no lease",
      lapsed: "lease lapsed",
      saved: (receipt: number, left: string) => `receipt ${receipt}, for ${left}`,
      expired: "expired",
    },
  },
  {
    legend:
      "Ogni [request:richiesta] o [retry:retry] può diventare un [money:addebito]. Se un messaggio va [fault:perso], il cliente [wait:attende] e riprova finché il pagamento è [good:confermato]. In banca, occhio agli [bad:addebiti sbagliati].",
    picture:
      "I clienti inviano i pagamenti alla banca passando per un server. La tabella qui sotto elenca l'esito di ciascuno.",
    customers: "Clienti",
    server: "Server",
    bank: "Banca",
    theory: (value) => `teoria ${value}`,
    customer: "Cliente",
    firstOf: (shown, total) => `Primi ${shown} su ${total}`,
    believe: "Per i clienti",
    bankCharged: "Per la banca",
    openStory: (customer) => `#${customer}: apri la storia di questo pagamento`,
    storyOf: (customer, side) => `Cliente ${customer}, lato ${side}`,
    beliefs: {
      waiting: (amount) => `sta pagando ${amount}…`,
      confirmed: (amount) => `ha pagato ${amount}`,
      refused: (amount) => `${amount} rifiutati`,
      "gave-up": (amount) => `ha rinunciato (${amount})`,
    },
    wrong: (standing, charges) =>
      charges > 1
        ? `${charges} addebiti`
        : standing === "charged-unconfirmed"
          ? "senza conferma"
          : "mai addebitato",
    store: "Store",
    storeEmpty: "vuoto",
    entries: {
      claimed: (left) => `in corso, lease ${left}`,
      claimedForever: "in corso, senza lease",
      lapsed: "lease scaduto",
      saved: (receipt, left) => `ricevuta ${receipt}, per ${left}`,
      expired: "scaduta",
    },
  },
);

export const storyText = bilingual<StoryText>(
  {
    tab: "One payment",
    properties: {
      "charged-at-most-once": {
        name: "Charged at most once",
        broken: "the bank takes the money a second time for the same order.",
        goal: "make this shop charge twice.",
      },
      "confirmed-means-charged": {
        name: "Confirmed means charged",
        broken: "the customer is told that the order is paid, but the bank never charged it.",
        goal: "get a receipt without a charge.",
      },
      "answered-eventually": {
        name: "An answer in the end",
        broken: "the faults are over, yet the key is still claimed by a request that died.",
        goal: "leave the customer without an answer for good.",
      },
    },
    designs: {
      "no-key": "No key",
      "key-per-attempt": "A new key on every retry",
      lookup: "Get, then set (the textbook recipe)",
      "no-lease": "Atomic claim without a lease",
      "key-not-forwarded": "Atomic claim, key kept from the bank",
      atomic: "Atomic claim, lease, key passed on",
    },
  },
  {
    tab: "Un pagamento",
    properties: {
      "charged-at-most-once": {
        name: "Al massimo un addebito",
        broken: "la banca preleva una seconda volta per lo stesso ordine.",
        goal: "fai pagare il cliente due volte.",
      },
      "confirmed-means-charged": {
        name: "Se confermato, è addebitato",
        broken: "al cliente risulta pagato un ordine che la banca non ha mai addebitato.",
        goal: "ottieni una ricevuta senza addebito.",
      },
      "answered-eventually": {
        name: "Prima o poi un esito",
        broken: "i guasti sono finiti, ma la chiave è ancora prenotata da una richiesta morta.",
        goal: "lascia il cliente per sempre senza un esito.",
      },
    },
    designs: {
      "no-key": "Nessuna chiave",
      "key-per-attempt": "Una chiave nuova a ogni retry",
      lookup: "Get e poi set (la ricetta da manuale)",
      "no-lease": "Claim atomico senza lease",
      "key-not-forwarded": "Claim atomico, chiave non passata alla banca",
      atomic: "Claim atomico, lease, chiave passata alla banca",
    },
  },
);
