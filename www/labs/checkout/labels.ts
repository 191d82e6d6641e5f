// A checkout's trace, in words.

import type { CheckoutFact, ShopFact } from "#core";
import { text } from "#messages/checkout";
import { actorLabel, isActorFact } from "../../lab-kit/actor-labels";
import { brokerLabel } from "../../lab-kit/broker-labels";
import type { DiagramLabels } from "../../ui/sequence/labels";
import type { Tone } from "../../ui/tones";

const TONES: Partial<Record<ShopFact["type"], Tone>> = {
  publish: "request",
  recovering: "retry",
  "order-created": "good",
};

const describe: DiagramLabels<CheckoutFact>["describe"] = (fact, event) => {
  if (isActorFact(fact)) return actorLabel(fact, event);
  if (fact.type === "queue") return brokerLabel(fact.event);
  return [TONES[fact.type] ?? "muted", text().facts[fact.type]];
};

export const labels = (): DiagramLabels<CheckoutFact> => ({ ...text().diagram, describe });
