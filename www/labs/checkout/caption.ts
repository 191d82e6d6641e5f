// One sentence a side: what the audit found, and the missing defence that explains the first harm.

import { text } from "#messages/checkout";
import { list } from "../../i18n/format";
import { sidesCaption } from "../../lab-kit/caption";
import type { Settings } from "../../lab-kit/page";
import type { CheckoutRun } from "./picture";

const HARMS = ["paidNoOrder", "doubleCharged", "duplicateOrders", "missingEmails"] as const;
type Harm = (typeof HARMS)[number];

/** Nothing, where two missing defences could each be to blame. */
function reason(harm: Harm, { design, recovery, dlq }: Settings): string | undefined {
  const { reasons } = text().caption;
  if (design === "sequential") return reasons.forgotten;
  if (harm === "doubleCharged") return reasons.keyless;
  if (harm === "duplicateOrders") return reasons.repeated;
  if (harm === "missingEmails" || (design === "outbox" && recovery === "on"))
    return reasons.dropped;
  if (dlq === "on") return design === "outbox" ? reasons.unrecovered : reasons.gap;
  return undefined;
}

function sentence({ summary, settings }: CheckoutRun): string {
  const { complete, crashes, deadLettered, duplicateEmails } = summary;
  const say = text().caption;
  const harms = HARMS.filter((harm) => summary[harm]);
  if (harms[0]) {
    const found = list(harms.map((harm) => say[harm]({ count: summary[harm] ?? 0 })));
    return [`[bad:${found}]`, reason(harms[0], settings)].filter(Boolean).join(": ");
  }
  if (!complete) return say.nobody;
  const sound = crashes
    ? say.despite({ crashes })
    : deadLettered
      ? say.kept({ count: deadLettered })
      : say.sound;
  return duplicateEmails ? `${sound}; ${say.emails({ count: duplicateEmails })}` : sound;
}

export function caption(runs: Record<"a" | "b", CheckoutRun>): string {
  return sidesCaption(sentence(runs.a), sentence(runs.b));
}
