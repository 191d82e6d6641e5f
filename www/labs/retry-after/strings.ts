import type { HintForm, ParseIntResult } from "#core";
import { bilingual } from "../../i18n/language";
import type { LabText } from "../../lab-kit/page";

export const labText = bilingual<LabText>(
  {
    title: "Retry-After",
    presets: {},
    params: { value: { label: "Header" }, now: { label: "Now (Unix time)" } },
    metrics: {
      valid: "valid",
      waitMs: "wait",
      givesUp: "gives up",
      parseIntMs: "wait with parseInt",
    },
  },
  {
    title: "Retry-After",
    presets: {},
    params: { value: { label: "Header" }, now: { label: "Adesso (tempo Unix)" } },
    metrics: {
      valid: "valido",
      waitMs: "attesa",
      givesUp: "rinuncia",
      parseIntMs: "attesa con parseInt",
    },
  },
);

export const text = bilingual(
  {
    heading: "The server says when to come back. Does your client understand?",
    strict: "As HTTP defines it",
    retriesAfter: "retries after",
    givesUp: "gives up",
    stayAway: (span: string) => `the server asks for ${span}`,
    backoff: "no valid hint: the usual backoff",
    pastDeadline: "That ends past the client's deadline, so it stops rather than come back early.",
    forms: {
      seconds: "Only digits: that many seconds.",
      saturated:
        "Valid, but more seconds than can be counted. The wait saturates and never wraps round.",
      date: "An HTTP date. The wait lasts from now until then.",
      "past-date": "An HTTP date that is not in the future: valid, and no wait.",
      malformed:
        "Neither whole seconds nor an HTTP date. The client ignores it and uses its backoff, never an instant retry.",
    } satisfies Record<HintForm, string>,
    parseInt: {
      right: (parsed) =>
        `\`parseInt\` gives ${parsed}. With plain seconds it works, which is why the bug survives testing.`,
      "not-a-number": () => "`parseInt` gives `NaN`, and `setTimeout` takes that as “now”.",
      overflow: () =>
        "A timer holds about 24.8 days. Beyond that it overflows, and Node fires it at once.",
      misread: (parsed) =>
        `The header is malformed, but \`parseInt\` reads as far as it can and gives ${parsed}.`,
    } satisfies Record<ParseIntResult, (parsed: string) => string>,
  },
  {
    heading: "Il server dice quando tornare. Il tuo client lo capisce?",
    strict: "Come lo definisce HTTP",
    retriesAfter: "riprova dopo",
    givesUp: "rinuncia",
    stayAway: (span) => `il server chiede ${span}`,
    backoff: "nessuna indicazione valida: il solito backoff",
    pastDeadline:
      "L'attesa supera la scadenza del client, che si ferma piuttosto che tornare in anticipo.",
    forms: {
      seconds: "Solo cifre: altrettanti secondi.",
      saturated:
        "Valido, ma sono più secondi di quanti se ne possano contare. L'attesa satura, senza overflow.",
      date: "Una data HTTP. L'attesa dura da adesso a quel momento.",
      "past-date": "Una data HTTP che non è nel futuro: valida, e nessuna attesa.",
      malformed:
        "Né secondi interi né una data HTTP. Il client lo ignora e usa il suo backoff, mai un retry immediato.",
    },
    parseInt: {
      right: (parsed) =>
        `\`parseInt\` dà ${parsed}. Con i semplici secondi funziona, ed è per questo che il bug supera i test.`,
      "not-a-number": () => "`parseInt` dà `NaN`, e `setTimeout` lo intende come «subito».",
      overflow: () =>
        "Un timer contiene circa 24,8 giorni. Oltre va in overflow, e Node lo fa scattare subito.",
      misread: (parsed) =>
        `L'header è malformato, ma \`parseInt\` legge finché può e dà ${parsed}.`,
    },
  },
);
