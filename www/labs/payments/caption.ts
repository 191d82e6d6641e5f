// The core says what went wrong and why; this puts it in words.
import type { PaymentsCause } from "#core";
import { text } from "#messages/payments";
import { sidesCaption } from "../../lab-kit/caption";
import type { PaymentsRun, PaymentsRuns } from "./accounts";

function sentence({ verdict, summary }: PaymentsRun): string {
  const { harms, causes, held } = text().findings;
  const found = verdict?.findings.map(
    ({ harm, count, cause }) =>
      `${harms[harm as keyof typeof harms]({ count })}: ${causes[cause as PaymentsCause]}`,
  );
  return found?.join("; ") || held({ repeats: summary.repeatsCaught ?? 0 });
}

export function caption({ a, b }: PaymentsRuns): string {
  return sidesCaption(sentence(a), sentence(b));
}
