import type { Account, Balance, PaymentFact, PaymentsDetail, Standing } from "#core";
import type { Runs, SideRun } from "../../lab-kit/page";
import type { Tone } from "../../ui/tones";

export type PaymentsRun = SideRun<PaymentsDetail, PaymentFact>;
export type PaymentsRuns = Runs<PaymentsDetail, PaymentFact>;

export const STANDING_TONES: Record<Standing, Tone> = {
  pending: "wait",
  paid: "good",
  unpaid: "muted",
  "double-charged": "bad",
  "charged-unconfirmed": "bad",
  "confirmed-uncharged": "bad",
};

/** Nothing, before the order's first request. */
export function balanceAt({ history }: Account, us: number): Balance | undefined {
  return history.findLast(({ atUs }) => atUs <= us);
}

export function isWrong(balance: Balance | undefined): boolean {
  return balance !== undefined && STANDING_TONES[balance.standing] === "bad";
}
