// The payments lab's designs, written with the code lab's functions, which grades them in a test.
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
  [`  const res = await ${send};`, on("pay", "timed-out")],
  ["  if (isFinal(res)) return res;", on("confirmed")],
  [`  if (n === ${attempts}) throw new Error("Unknown");`, on("gave-up")],
  ["  await sleep(backoff(n, res));", on("waits")],
  ["}"],
];

export const lookup: Line<PaymentFact>[] = [
  ["const old = await idempotencyStore.get(key);", on("not-found")],
  ["if (old) return old;", saidYes(true)],
  [" "],
  ["const receipt = await processPayment(body);", charging],
  ["await idempotencyStore.set(key, receipt);", on("saved")],
  ["return receipt;", saidYes(false)],
  [" "],
  [" "],
  [" "],
];

export const claim = (charge: string): Line<PaymentFact>[] => [
  ["if (await idempotencyStore.claim(key, { ttl: 3 })) {", on("claimed")],
  [`  const receipt = await ${charge};`, charging],
  ["  await idempotencyStore.set(key, { raw, receipt });", on("saved")],
  ["  return receipt;", saidYes(false)],
  ["}"],
  ["const old = await idempotencyStore.get(key);"],
  ["if (!old) return { status: 409 };", saidNo],
  ["if (old.raw !== raw) return { status: 422 };"],
  ["return old.receipt;", saidYes(true)],
];
