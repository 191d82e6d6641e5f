import { text } from "#messages/webhook";
import { list } from "../../i18n/format";
import type { JudgedSide } from "../../lab-kit/page";
import type { WebhookLab } from "./types";

const TRIALS = ["badSignature", "tooOld", "duplicateIgnored", "staleIgnored", "crashed"] as const;

/** When every order is right, what the receiver came through to keep them so. */
export function remark({ summary, settings, verdict }: JudgedSide<WebhookLab>): string | undefined {
  if (summary.ordersRight < settings.orders || summary.vanished > 0) return undefined;
  const say = text().remarks;
  const met = TRIALS.filter((metric) => summary[metric] > 0);
  if (met.length === 0) return verdict.findings.length === 0 ? say.untested : undefined;
  const trials = list(met.map((metric) => say.trials[metric]({ count: summary[metric] })));
  return verdict.broken ? say.lucky({ trials }) : say.held({ trials });
}
