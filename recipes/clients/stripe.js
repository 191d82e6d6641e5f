import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import Stripe from "stripe";

// On its own, stripe-node gives up on a plain 429 and ignores Retry-After.
const httpClient = Stripe.createNodeHttpClient();
const send = httpClient.makeRequest.bind(httpClient);
httpClient.makeRequest = async (...request) => {
  const response = await send(...request);
  const headers = response.getHeaders();
  if (response.getStatusCode() === 429) headers["stripe-should-retry"] ??= "true";
  const hint = headers["retry-after"];
  const waitMs = /^\d+$/.test(hint) ? hint * 1000 : Date.parse(hint) - Date.now();
  if (waitMs > 30_000) headers["stripe-should-retry"] = "false";
  else if (waitMs > 0) await sleep(waitMs);
  return response;
};

const { hostname, port } = new URL(process.env.RIPROVA_URL);
const stripe = new Stripe("sk_test_riprova", {
  ...{ host: hostname, port, protocol: "http" }, // Leave out for Stripe itself.
  maxNetworkRetries: 4,
  timeout: 5000,
  httpClient,
});

// One key for this payment, the same in every attempt.
const options = { idempotencyKey: randomUUID() };
console.log(await stripe.paymentIntents.create({ amount: 10_000, currency: "eur" }, options));
