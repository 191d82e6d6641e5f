// The payments lab's designs, as the JavaScript that a learner would write.
import type { PaymentFact } from "#core";
import { during, type Line } from "../step";

const on = during<PaymentFact>;
const charging = on("charge", "charged", "already-charged", "approved");
const saidYes =
  (replayed: boolean): Line<PaymentFact>[1] =>
  ({ fact }) =>
    fact?.type === "answered" && fact.answer.receipt !== null && fact.answer.replayed === replayed;
const saidNo: Line<PaymentFact>[1] = ({ fact }) =>
  fact?.type === "answered" && !fact.answer.receipt;

export const client = (key: string, send: string, attempts = 5): Line<PaymentFact>[] => [
  [key],
  ["for (let n = 1; ; n++) {"],
  [`  const reply = await ${send};`, on("pay", "timed-out")],
  ["  if (reply?.ok) return reply;", on("confirmed")],
  [`  if (n === ${attempts}) throw new GaveUp();`, on("gave-up")],
  ["  await sleep(backoff(n));", on("waits")],
  ["}"],
];

export const lookup: Line<PaymentFact>[] = [
  ["const old = await store.get(key);", on("not-found")],
  ["if (old) return old;", saidYes(true)],
  [" "],
  ["const receipt = await charge(amount);", charging],
  ["await store.set(key, receipt);", on("saved")],
  ["return receipt;", saidYes(false)],
];

export const claim = (charge: string): Line<PaymentFact>[] => [
  ["const claim = await store.claim(key);", on("claimed")],
  ["if (claim.done) return claim.receipt;", saidYes(true)],
  ["if (claim.inFlight) return status(409);", saidNo],
  [`const receipt = await ${charge};`, charging],
  ["await store.set(key, receipt);", on("saved")],
  ["return receipt;", saidYes(false)],
];
