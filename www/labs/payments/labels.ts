// A payment's trace, in words.

import type { PaymentFact } from "#core";
import { text } from "#messages/payments";
import { actorLabel } from "../../lab-kit/actor-labels";
import type { DiagramLabels } from "../../ui/sequence/labels";

export const labels = (): DiagramLabels<PaymentFact> => ({
  ...text().diagram,
  describe: actorLabel,
});
