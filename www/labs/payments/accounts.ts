import type { Account, Balance, Standing } from "#core";
import type { Runs, SideRun } from "../../lab-kit/page";
import type { Tone } from "../../ui/tones";
import type { PaymentsLab } from "./types";

export type PaymentsRun = SideRun<PaymentsLab>;
export type PaymentsRuns = Runs<PaymentsLab>;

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
