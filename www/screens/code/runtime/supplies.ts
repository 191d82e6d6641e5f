// What each exercise asks for and what it supplies, under English and Italian names.
import type { QueueMessage, StoreOperation } from "#core";
import { describeValue } from "./describe";
import type { Callable } from "./handler";
import type { Wire } from "./wire";

const VALUE_CHARS_MAX = 20_000;

export interface Supplies {
  /** The names that the function to be graded may have. */
  names: string[];
  /** `consumers` takes the queue's consumers, by kind of message. */
  globals(wire: Wire, consumers: Map<string, Callable>): Record<string, unknown>;
}

export const RECOVER_NAMES = ["recover", "recupera"];

export const SUPPLIES: Record<string, Supplies> = {
  retry: { names: ["fetchWithRetry", "fetchConRetry"], globals: () => ({}) },
  pay: { names: ["pay", "paga"], globals: () => ({}) },
  handler: {
    names: ["handlePayment", "gestisciPagamento"],
    globals(wire) {
      const processPayment = (body: unknown, key: unknown): Promise<unknown> => {
        const { amount, importo, currency, valuta } = Object(body);
        return charge(wire, amount ?? importo ?? body, key, currency ?? valuta);
      };
      return { processPayment, processaPagamento: processPayment, idempotencyStore: store(wire) };
    },
  },
  webhook: {
    names: ["handleWebhook", "gestisciWebhook"],
    globals(wire) {
      const verifySignature = (request: unknown): boolean => {
        const { headers, rawBody } = Object(request);
        if (!headers) throw new TypeError("verifySignature needs the whole request");
        const texts = Object.entries(headers).map(([name, value]) => [name, String(value)]);
        const signed = { headers: Object.fromEntries(texts), rawBody: String(rawBody) };
        return wire.grader.hear({ type: "verify", ...signed });
      };
      const applyEvent = async (event: unknown): Promise<void> => {
        const { id, order, status } = Object(event);
        if (!id) throw new TypeError("applyEvent needs the whole event");
        await wire.ask({ type: "apply", order: Number(order) >>> 0, status: String(status) });
      };
      const keys = store(wire);
      return {
        ...{ verifySignature, applyEvent, store: keys },
        ...{ verificaFirma: verifySignature, applicaEvento: applyEvent, idempotencyStore: keys },
      };
    },
  },
  checkout: {
    names: ["checkout"],
    globals(wire, consumers) {
      const pay = (amount: unknown, key: unknown): Promise<unknown> => charge(wire, amount, key);
      const createOrder = (cart: unknown, key: unknown): Promise<unknown> =>
        wire.ask({ type: "create-order", cartJson: describeValue(cart) ?? "", key: toKey(key) });
      const sendEmail = (...args: unknown[]): Promise<unknown> =>
        wire.ask({ type: "send-email", argumentsJson: describeValue(args) ?? "" });
      const queue = {
        push: async (message: unknown) => wire.ask({ type: "push", message: toMessage(message) }),
        consume(kind: unknown, consumer: unknown): void {
          if (typeof consumer !== "function")
            throw new TypeError("consume needs a type and a function");
          consumers.set(String(kind), consumer as Callable);
          wire.grader.hear({ type: "subscribe", kind: String(kind) });
        },
      };
      return {
        ...{ pay, createOrder, sendEmail, queue, db: database(wire) },
        ...{ paga: pay, creaOrdine: createOrder, mandaEmail: sendEmail, coda: queue },
      };
    },
  },
};

/** A key may come by itself or, as in Stripe's library, in an object of options. */
function toKey(given: unknown): string | null {
  const options = Object(given);
  const key = options === given ? (options.idempotencyKey ?? options.key ?? given) : given;
  return key === undefined || key === null || key === "" ? null : String(key);
}

function toNumber(value: unknown): number | null {
  return ["number", "string"].includes(typeof value) && Number.isFinite(Number(value))
    ? Number(value)
    : null;
}

function charge(wire: Wire, amount: unknown, key: unknown, unit?: unknown): Promise<unknown> {
  const currency = unit ? String(unit) : null;
  return wire.ask({ type: "charge", euros: toNumber(amount), currency, key: toKey(key) });
}

function toJson(value: unknown): string {
  const json = JSON.stringify(value) ?? "null";
  if (json.length <= VALUE_CHARS_MAX) return json;
  throw new TypeError(`A stored value may have at most ${VALUE_CHARS_MAX} characters`);
}

function toMessage(message: unknown): QueueMessage {
  const { type, paymentId, pagamentoId } = Object(message);
  return { kind: String(type), paymentId: toKey(paymentId ?? pagamentoId), json: toJson(message) };
}

const ttlOf = (options: unknown): number | null => toNumber(Object(options).ttl);

const reading = (key: unknown): StoreOperation => ({ type: "get", key: String(key) });
const deleting = (key: unknown): StoreOperation => ({ type: "delete", key: String(key) });
function setting(key: unknown, value: unknown, ttlS: number | null = null): StoreOperation {
  return { type: "set", key: String(key), json: toJson(value), ttlS };
}

function store(wire: Wire): object {
  const ask = (operation: StoreOperation): Promise<unknown> =>
    wire.ask({ type: "store", operation });
  return {
    get: (key: unknown) => ask(reading(key)),
    has: async (key: unknown) => (await ask(reading(key))) !== undefined,
    set: async (key: unknown, value: unknown, options: unknown) =>
      ask(setting(key, value, ttlOf(options))),
    claim: (key: unknown, options: unknown) =>
      ask({ type: "claim", key: String(key), ttlS: ttlOf(options) }),
    delete: (key: unknown) => ask(deleting(key)),
  };
}

/** A transaction's writes reach the world as a single request. */
function database(wire: Wire): object {
  const get = (key: unknown) => wire.ask({ type: "store", operation: reading(key) });
  const entries = () => wire.ask({ type: "store", operation: { type: "entries" } });
  const write = (operation: StoreOperation): Promise<unknown> =>
    wire.ask({ type: "commit", writes: [operation], messages: [], endsTransaction: false });

  async function transaction(work: Callable): Promise<unknown> {
    await wire.ask({ type: "begin" });
    const writes: StoreOperation[] = [];
    const messages: QueueMessage[] = [];
    const tx = {
      entries,
      async get(key: unknown): Promise<unknown> {
        const own = writes.findLast((write) => "key" in write && write.key === String(key));
        if (!own) return get(key);
        return own.type === "set" ? (JSON.parse(own.json) ?? undefined) : undefined;
      },
      set: async (key: unknown, value: unknown) => void writes.push(setting(key, value)),
      delete: async (key: unknown) => void writes.push(deleting(key)),
      push: async (message: unknown) => void messages.push(toMessage(message)),
    };
    try {
      return await work(tx);
    } catch (error) {
      writes.length = messages.length = 0;
      throw error;
    } finally {
      await wire.ask({ type: "commit", writes, messages, endsTransaction: true });
    }
  }

  return {
    get,
    entries,
    transaction,
    set: async (key: unknown, value: unknown) => write(setting(key, value)),
    delete: (key: unknown) => write(deleting(key)),
  };
}
