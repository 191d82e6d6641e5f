// A message as whoever is on call reads it.
import type { HandlerError, Payload } from "#core";
import { text } from "#messages/on-call";
import { ERRORS } from "../../../lab-kit/broker-labels";

export const errorText = (error?: HandlerError | null): string =>
  error ? ERRORS[error] : text().noAnswer;

export function letterBody(
  order: number,
  { version, euros, total, express, coupon }: Payload,
): Record<string, unknown> {
  return {
    order,
    version,
    [version === 1 ? "total" : "amount"]: { sound: euros, missing: null, garbled: `${euros},O0` }[
      total
    ],
    shipping: express ? "express" : "standard",
    coupon: coupon ? "SAVE10" : null,
  };
}
