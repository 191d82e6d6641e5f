// One sentence a side. The core says what went wrong and why; this puts it in words.
import type { PaymentsFinding } from "#core";
import { text } from "#messages/payments";
import { word } from "../../i18n/wording";
import { sidesCaption } from "../../lab-kit/caption";
import type { PaymentsRuns } from "./accounts";

function sentence(finding: PaymentsFinding): string {
  const { findings, causes } = text();
  return word(
    {
      ...findings,
      "double-charged": (found) =>
        findings["double-charged"]({ ...found, cause: causes[found.cause] }),
    },
    finding,
  );
}

export function caption({ a, b }: PaymentsRuns): string {
  return sidesCaption(sentence(a.detail.finding), sentence(b.detail.finding));
}
