// Who stands on the stage in each chapter.
import type { ComponentType } from "preact";
import { text } from "#messages/stage";
import {
  type ActorProps,
  Internet,
  Orders,
  Phone,
  Provider,
  Server,
  Statement,
  Warehouse,
} from "./actors";
import type { Geography } from "./beats";

export type { ActorProps };

export interface Actor {
  lane: string;
  name: string;
  Body: ComponentType<ActorProps>;
}

export interface World extends Geography {
  /** From left to right. */
  actors: Actor[];
}

function cast(
  bodies: Partial<Record<keyof ReturnType<typeof text>["actors"], Actor["Body"]>>,
): Actor[] {
  const names: Record<string, string> = text().actors;
  return Object.entries(bodies).map(([lane, Body]) => ({ lane, name: names[lane] ?? lane, Body }));
}

export const paymentsWorld = (): World => ({
  actors: cast({ customer: Phone, server: Server, bank: Statement }),
  hosts: {},
  effects: {},
  absences: { "confirmed-means-charged": "bank" },
});

const checkoutWorld = (): World => ({
  actors: cast({ customer: Phone, shop: Server, bank: Statement, orders: Orders }),
  hosts: { queue: "shop", consumer: "shop", mailer: "orders" },
  effects: { "order-created": "orders" },
  absences: {
    "confirmed-means-charged": "bank",
    "payment-ends-with-order": "orders",
    "order-is-emailed": "orders",
  },
});

/** With a forger about, both senders share a lane, since the receiver cannot tell them apart. */
export const webhookWorld = (hasForger: boolean): World => ({
  actors: cast({
    ...(hasForger ? { internet: Internet } : { provider: Provider }),
    receiver: Server,
    warehouse: Warehouse,
  }),
  hosts: hasForger ? { provider: "internet", forger: "internet" } : {},
  effects: { applied: "warehouse" },
  absences: { "no-event-lost": "warehouse" },
});

/** By the name of a lab or an exercise. */
export function worldOf(name: string | undefined, trace: { lane: string }[]): World {
  if (name === "webhook") return webhookWorld(trace.some(({ lane }) => lane === "forger"));
  return name === "checkout" ? checkoutWorld() : paymentsWorld();
}
