import { randomUUID } from "node:crypto";
import ky from "ky";

const payment = ky.post(process.env.RIPROVA_URL, {
  json: { amount: 100 },
  // One key for this payment, the same in every attempt.
  headers: { "Idempotency-Key": randomUUID() },
  timeout: 5000,
  retry: {
    limit: 4,
    methods: ["post"], // Safe only because of the key.
    statusCodes: [408, 409, 429, 500, 502, 503, 504],
    afterStatusCodes: [409, 429, 503],
    retryOnTimeout: true,
    jitter: (ms) => ms * (0.5 + Math.random() / 2),
  },
});
console.log(await payment.json());
