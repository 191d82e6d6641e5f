// One sentence a side. The core says what happened and why; this puts it in words.
import type { HerdFinding } from "#core";
import { text } from "#messages/herd";
import { word } from "../../i18n/wording";
import { sidesCaption } from "../../lab-kit/caption";
import type { HerdReport } from "./report";

function sentence({ summary, detail }: HerdReport): string {
  const { gaveUp = 0, retryPeak = 0 } = summary;
  const { findings, causes } = text();
  return word<HerdFinding>(
    {
      ...findings,
      "all-served": ({ jittered }) => findings["all-served"]({ jittered, retryPeak }),
      collapsed: findings.collapsed({ gaveUp }),
      "gave-up": ({ cause, recovered }) =>
        cause
          ? findings.gaveUpBecause({
              recovered,
              gaveUp,
              cause: cause === "waves" ? causes.waves({ retryPeak }) : causes[cause],
            })
          : findings["gave-up"]({ recovered, gaveUp }),
    },
    detail.finding,
  );
}

export function caption({ a, b }: Record<"a" | "b", HerdReport>): string {
  const [first, second] = [sentence(a), sentence(b)];
  // Crowds of different sizes have no winner.
  const lead =
    a.summary.clients === b.summary.clients ? (b.summary.served ?? 0) - (a.summary.served ?? 0) : 0;
  if (lead === 0 || first === second) return sidesCaption(first, second);
  const verdict = text().caption.ahead({ side: lead > 0 ? "B" : "A", more: Math.abs(lead) });
  return `**${verdict}** ${sidesCaption(first, second)}`;
}
