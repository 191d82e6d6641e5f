// One sentence a side. The core says what happened and why; this puts it in words.
import type { HerdCause, HerdFinding } from "#core";
import { number } from "../../i18n/format";
import { bilingual } from "../../i18n/language";
import { type Wording, word } from "../../i18n/wording";
import type { HerdReport } from "./report";

type Figure = (metric: string) => string;

const findings = bilingual<(n: Figure, one: boolean) => Wording<HerdFinding>>(
  (n) => ({
    nobody: () => "no client arrived",
    "no-retry-needed": () => "[good:everyone was served] at the first attempt",
    "all-served": ({ jittered }) =>
      `[good:everyone was served], with ${jittered ? "retries scattered by jitter" : "retries"}: at most ${n("retryPeak")} in 100 ms`,
    collapsed: () =>
      `[bad:${n("gaveUp")} gave up] and the server had not recovered by the end: retries kept it overloaded, [muted:working for clients who had left]`,
    "gave-up": ({ cause, recovered }) => {
      const causes: Record<HerdCause, string> = {
        breaker: "the breaker held them back",
        budget: "the budget denied them a retry",
        outage: "their last attempt met the outage",
        "timed-out": "no answer came before the timeout",
        full: "even their last attempt found the server full",
        "no-retry": "they found the server full and did not retry",
        "no-wait": "they retried at once, into a server still full",
        waves: `they came back together, in waves of up to ${n("retryPeak")} in 100 ms, with the server idle in between`,
      };
      return `${recovered ? "[good:the server recovered]; " : ""}[bad:${n("gaveUp")} gave up]${cause ? `, most often because ${causes[cause]}` : ""}`;
    },
  }),
  (n, one) => {
    const gaveUp = `[bad:${n("gaveUp")} ${one ? "ha" : "hanno"} rinunciato]`;
    return {
      nobody: () => "non è arrivato nessun client",
      "no-retry-needed": () => "[good:tutti serviti] al primo tentativo",
      "all-served": ({ jittered }) =>
        `[good:tutti serviti], con ${jittered ? "i retry sparpagliati dal jitter" : "i retry"}: al massimo ${n("retryPeak")} in 100 ms`,
      collapsed: () =>
        `${gaveUp} e alla fine il server non si era ripreso: i retry lo tenevano in sovraccarico, [muted:al lavoro per client già andati via]`,
      "gave-up": ({ cause, recovered }) => {
        const causes: Record<HerdCause, string> = {
          breaker: "il breaker ha fermato la richiesta",
          budget: "il budget ha negato il retry",
          outage: "l'ultimo tentativo è capitato durante il guasto",
          "timed-out": "la risposta non è arrivata entro il timeout",
          full: "anche l'ultimo tentativo ha trovato il server pieno",
          "no-retry": "il server era pieno e non c'è stato alcun retry",
          "no-wait": "i retry, immediati, trovavano il server ancora pieno",
          waves: `i retry tornavano insieme, a ondate (fino a ${n("retryPeak")} in 100 ms), con il server fermo tra l'una e l'altra`,
        };
        return `${recovered ? "[good:il server si è ripreso]; " : ""}${gaveUp}${cause ? `, per lo più perché ${causes[cause]}` : ""}`;
      },
    };
  },
);

const openings = bilingual(
  { both: "Both sides:", ahead: (side: string, more: string) => `${side} serves ${more} more.` },
  { both: "Su entrambi i lati:", ahead: (side, more) => `${side} ne serve ${more} in più.` },
);

export function caption({ a, b }: Record<"a" | "b", HerdReport>): string {
  const [first, second] = [a, b].map(({ summary, detail }) =>
    word(
      findings()((metric) => number(summary[metric] ?? 0), summary.gaveUp === 1),
      detail.finding,
    ),
  );
  // Crowds of different sizes have no winner.
  const lead =
    a.summary.clients === b.summary.clients ? (b.summary.served ?? 0) - (a.summary.served ?? 0) : 0;
  const verdict =
    lead === 0 ? "" : `**${openings().ahead(lead > 0 ? "B" : "A", number(Math.abs(lead)))}** `;
  return first === second
    ? `**${openings().both}** ${first}.`
    : `${verdict}**A:** ${first}. **B:** ${second}.`;
}
