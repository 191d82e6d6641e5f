// One sentence a side. The core says what went wrong and why; this puts it in words.
import type { PaymentsFinding } from "#core";
import { counted, euros } from "../../i18n/format";
import { bilingual } from "../../i18n/language";
import { type Wording, word } from "../../i18n/wording";
import type { PaymentsRuns } from "./accounts";

const findings = bilingual<Wording<PaymentsFinding>>(
  {
    "double-charged": ({ orders, extraCents, cause }) =>
      `[bad:${counted(orders, "payment was", "payments were")} charged more than once], ${euros(extraCents)} too much, because ${
        {
          "no-key": "without a key a repeat looks like a new payment",
          "new-key": "each retry brought a new key",
          "key-ignored": "the server ignores the key",
          "not-saved-yet": "the key came back before its result was saved",
          expired: "the key had expired when it came back",
          "lease-lapsed": "a lease lapsed and the bank never saw the key",
        }[cause]
      }`,
    "confirmed-uncharged": ({ orders }) =>
      `[bad:${counted(orders, "order was", "orders were")} confirmed but never charged]: a reused key fetched an old receipt`,
    "charged-unconfirmed": ({ orders }) =>
      `nobody was charged twice, but [bad:${counted(orders, "charge was", "charges were")} never confirmed]: the customer stopped asking first`,
    refused: ({ orders }) =>
      `the server [muted:refused ${counted(orders, "order", "orders")}] openly, and the books agree`,
    deduplicated: ({ repeats }) =>
      `[good:nobody was charged twice]: the key caught ${counted(repeats, "repeated request", "repeated requests")}`,
    "no-repeats": () =>
      "[good:nobody was charged twice], but no payment was put to the test by a repeat",
  },
  {
    "double-charged": ({ orders, extraCents, cause }) =>
      `[bad:${counted(orders, "pagamento addebitato", "pagamenti addebitati")} più volte], ${euros(extraCents)} di troppo, perché ${
        {
          "no-key": "senza chiave una ripetizione sembra un nuovo pagamento",
          "new-key": "ogni retry portava una chiave nuova",
          "key-ignored": "il server ignora la chiave",
          "not-saved-yet": "la chiave è tornata prima che l'esito fosse salvato",
          expired: "la chiave era già scaduta quando è tornata",
          "lease-lapsed": "un lease è scaduto e la banca non conosceva la chiave",
        }[cause]
      }`,
    "confirmed-uncharged": ({ orders }) =>
      `[bad:${counted(orders, "ordine confermato", "ordini confermati")} senza addebito]: una chiave riusata ha ripescato una vecchia ricevuta`,
    "charged-unconfirmed": ({ orders }) =>
      `nessun doppio addebito, ma [bad:${counted(orders, "addebito mai confermato", "addebiti mai confermati")}]: il cliente ha rinunciato prima di saperlo`,
    refused: ({ orders }) =>
      `il server [muted:ha rifiutato ${counted(orders, "ordine", "ordini")}] apertamente, e i conti tornano`,
    deduplicated: ({ repeats }) =>
      `[good:nessun doppio addebito]: la chiave ha intercettato ${counted(repeats, "richiesta ripetuta", "richieste ripetute")}`,
    "no-repeats": () =>
      "[good:nessun doppio addebito], ma nessuna ripetizione ha messo alla prova i pagamenti",
  },
);

const both = bilingual("Both sides:", "Su entrambi i lati:");

export function caption({ a, b }: PaymentsRuns): string {
  const [first, second] = [a, b].map(({ detail }) => word(findings(), detail.finding));
  return first === second ? `**${both()}** ${first}.` : `**A:** ${first}. **B:** ${second}.`;
}
