import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { bilingual } from "../../i18n/language";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { Prose } from "../../ui/Prose";
import { text } from "./strings";

/** Each a term and its meaning, in the order that the course meets them. */
const glossary = bilingual(
  {
    idempotent: [
      "Idempotent",
      "Doing it again has no further effect. The response may still differ.",
    ],
    retry: [
      "[retry:Retry]",
      "Another attempt at the same operation. Five attempts are one [request:request] and four retries.",
    ],
    timeout: [
      "Timeout",
      "How long a client waits for an answer. It means “I don't know”, not “it failed”.",
    ],
    key: [
      "Idempotency key",
      "A name that the client gives to one operation and repeats on every attempt, so that the server can spot repeats.",
    ],
    claim: [
      "Atomic claim",
      "Checking a key and reserving it in one step, so that only one of two overlapping requests does the work.",
    ],
    lease: ["Lease", "A claim that lapses by itself, in case its holder has crashed."],
    backoff: [
      "[wait:Backoff]",
      "The wait before a retry, which usually doubles each time up to a cap.",
    ],
    jitter: [
      "Jitter",
      "A random part in each wait, so that clients that failed together do not return together.",
    ],
    herd: [
      "Thundering herd",
      "Many clients hitting one server at the same moment, again and again.",
    ],
    retryAfter: [
      "`Retry-After`",
      "A response header that says when to come back, in seconds or as a date.",
    ],
    budget: [
      "Retry budget",
      "A shared allowance that keeps retries to a small share of all requests.",
    ],
    breaker: [
      "Circuit breaker",
      "Stops calling a failing service for a while, then tests it with one request.",
    ],
    atLeastOnce: [
      "At least once",
      "Delivery that repeats until it is acknowledged, so the receiver must expect duplicates.",
    ],
    visibility: [
      "Visibility timeout",
      "How long a queue hides a delivered message before handing it out again.",
    ],
    dlq: [
      "Dead letter queue (DLQ)",
      "Where a queue sets aside a message that has used up its deliveries.",
    ],
    redrive: ["Redrive", "Moving dead letters back into the queue, once the cause is fixed."],
    webhook: [
      "Webhook",
      "An HTTP request that a provider sends you when something happens on its side.",
    ],
    hmac: [
      "HMAC signature",
      "A hash of the message and a shared secret, which shows who sent it and that nobody changed it.",
    ],
    outbox: [
      "Outbox",
      "A table of messages still to send, written in the same transaction as the change that they announce.",
    ],
    seed: ["Seed", "The number from which a run draws its luck. The same seed gives the same run."],
  },
  {
    idempotent: ["Idempotente", "Rifarlo non ha altri effetti. La risposta, invece, può cambiare."],
    retry: [
      "[retry:Retry]",
      "Un altro tentativo per la stessa operazione. Cinque tentativi sono una [request:richiesta] e quattro retry.",
    ],
    timeout: [
      "Timeout",
      "Quanto a lungo un client aspetta la risposta. Vuol dire «non lo so», non «è fallito».",
    ],
    key: [
      "Chiave di idempotenza",
      "Un nome che il client dà a un'operazione e ripete a ogni tentativo, perché il server riconosca le ripetizioni.",
    ],
    claim: [
      "Claim atomico",
      "Controllare una chiave e prenotarla in un colpo solo: di due richieste sovrapposte, lavora una sola.",
    ],
    lease: [
      "Lease",
      "Una prenotazione che scade da sé, nel caso chi la tiene sia andato in crash.",
    ],
    backoff: [
      "[wait:Backoff]",
      "L'attesa prima di un retry, che di solito raddoppia ogni volta fino a un tetto.",
    ],
    jitter: [
      "Jitter",
      "Una parte casuale in ogni attesa: chi ha fallito insieme non torna insieme.",
    ],
    herd: [
      "Thundering herd",
      "La «mandria alla carica»: una folla di client che piomba su un server nello stesso istante, più e più volte.",
    ],
    retryAfter: [
      "`Retry-After`",
      "Un header della risposta che dice quando tornare, in secondi o con una data.",
    ],
    budget: [
      "Budget di retry",
      "Una scorta comune che tiene i retry entro una piccola quota delle richieste.",
    ],
    breaker: [
      "Circuit breaker",
      "Smette per un po' di chiamare un servizio che fallisce, poi lo saggia con una sola richiesta.",
    ],
    atLeastOnce: [
      "Almeno una volta",
      "Una consegna che si ripete finché non viene confermata: chi riceve deve aspettarsi dei duplicati.",
    ],
    visibility: [
      "Visibility timeout",
      "Per quanto una coda nasconde un messaggio consegnato prima di consegnarlo di nuovo.",
    ],
    dlq: [
      "Dead letter queue (DLQ)",
      "Il posto in cui una coda mette da parte un messaggio che ha esaurito le consegne.",
    ],
    redrive: ["Redrive", "Riportare in coda i messaggi della DLQ, una volta risolta la causa."],
    webhook: [
      "Webhook",
      "Una richiesta HTTP che un provider ti manda quando da lui succede qualcosa.",
    ],
    hmac: [
      "Firma HMAC",
      "Un hash del messaggio e di un segreto condiviso: dice chi l'ha mandato e che nessuno l'ha alterato.",
    ],
    outbox: [
      "Outbox",
      "Una tabella di messaggi ancora da inviare, scritta nella stessa transazione della modifica che annunciano.",
    ],
    seed: [
      "Seed",
      "Il numero da cui una simulazione ricava il caso. Stesso seed, stessa simulazione.",
    ],
  },
);

export function GlossaryButton(): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="button glossary-button" onClick={() => setOpen(true)}>
        <Icon name="book" />
        {text().glossary}
      </button>
      {open && (
        <Dialog title={text().glossary} class="drawer" onClose={() => setOpen(false)}>
          <dl class="glossary">
            {Object.values(glossary()).map(([term = "", meaning = ""]) => (
              <div key={term}>
                <dt>
                  <Prose text={term} />
                </dt>
                <dd>
                  <Prose text={meaning} />
                </dd>
              </div>
            ))}
          </dl>
        </Dialog>
      )}
    </>
  );
}
