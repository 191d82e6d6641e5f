import { randomUUID } from "node:crypto";
import axios from "axios";
import axiosRetry from "axios-retry";

const TRANSIENT = [408, 409, 429, 500, 502, 503, 504];

const api = axios.create({ timeout: 5000 });
axiosRetry(api, {
  retries: 4,
  // Safe for a POST only because of the key.
  retryCondition: ({ response }) => !response || TRANSIENT.includes(response.status),
  // It adds jitter, and obeys Retry-After.
  retryDelay: (retry, error) => axiosRetry.exponentialDelay(retry, error, 150),
  shouldResetTimeout: true,
});

// One key for this payment, the same in every attempt.
const headers = { "Idempotency-Key": randomUUID() };
const payment = await api.post(process.env.RIPROVA_URL, { amount: 100 }, { headers });
console.log(payment.data);
