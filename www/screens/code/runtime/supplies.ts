// What each exercise asks for and what it supplies, under English and Italian names.
import type { Op } from "#core";
import { intended } from "./describe";
import { ARGUMENT_CHARS_MAX, type Wire } from "./wire";

export type Callable = (...args: unknown[]) => unknown;

export interface Supplies {
  /** The names that the function to be graded may have. */
  main: string[];
  /** Whether `fetch` has anything to reach. */
  online?: boolean;
  globals?: object;
  /** Turns the grader's JSON into the arguments of `main`. */
  prepare?(args: unknown[], main: Callable): unknown[];
  consume?: Callable;
}

export const RECOVER = ["recover", "recupera"];

/** A handler may refuse bad input by throwing one of these. */
const REFUSALS = { TypeError: intended(TypeError), RangeError: intended(RangeError) };

export const SUPPLIES: Record<string, (wire: Wire) => Supplies> = {
  retry: () => ({
    main: ["fetchWithRetry", "fetchConRetry"],
    online: true,
    // Options only where they have no default: the second parameter may be a count of attempts.
    prepare: (args, main) => (main.length > 1 ? [...args, {}] : args),
  }),
  pay: () => ({ main: ["pay", "paga"], online: true }),
  handler(wire) {
    const processPayment = (): Promise<unknown> => wire.ask("charge");
    return {
      main: ["handlePayment", "gestisciPagamento"],
      globals: {
        ...{ idempotencyStore: store(wire), processPayment, processaPagamento: processPayment },
        ...REFUSALS,
      },
      prepare: (args) => args.map(incoming),
    };
  },
  webhook(wire) {
    const verifySignature = ({ headers, rawBody }: Incoming): boolean => {
      if (!headers) throw new TypeError("verifySignature needs the whole request");
      const signed = ["id", "timestamp", "signature"].map((name) => headers[`webhook-${name}`]);
      return wire.tell("verify", [...signed, rawBody]);
    };
    const applyEvent = async (event: { id?: string }): Promise<void> => {
      if (!event?.id) throw new TypeError("applyEvent needs the whole event");
      await wire.ask("apply", event.id);
    };
    const keys = store(wire);
    return {
      main: ["handleWebhook", "gestisciWebhook"],
      globals: {
        ...{ verifySignature, applyEvent, store: keys },
        ...{ verificaFirma: verifySignature, applicaEvento: applyEvent, idempotencyStore: keys },
        ...REFUSALS,
      },
      prepare: (args) => args.map(incoming),
    };
  },
  checkout(wire) {
    const consumers = new Map<unknown, Callable>();
    const pay = (amount: unknown, key: unknown) => wire.ask("charge", amount, key);
    const createOrder = (_cart: unknown, key: unknown) => wire.ask("order", key);
    const sendEmail = () => wire.ask("email");
    const queue = {
      push: async (message: QueueMessage) => wire.ask("push", ...packed(message)),
      consume(type: string, consumer: Callable): void {
        consumers.set(type, consumer);
        wire.tell("subscribe", [type]);
      },
    };
    return {
      main: ["checkout"],
      globals: {
        ...{ pay, createOrder, sendEmail, queue, db: database(wire) },
        ...{ paga: pay, creaOrdine: createOrder, mandaEmail: sendEmail, coda: queue },
      },
      consume: (message) => (consumers.get((message as QueueMessage).type) as Callable)(message),
    };
  },
};

interface Incoming {
  headers?: Record<string, string>;
  rawBody?: string;
  body?: unknown;
}

/** Shaped as in Express, and also readable as a Fetch request. */
function incoming(json: unknown): object {
  const { headers = {}, body, rawBody = JSON.stringify(body) } = json as Incoming;
  const get = (name: string): string | undefined => headers[name.toLowerCase()];
  return {
    method: "POST",
    headers: Object.defineProperties(headers, {
      get: { value: (name: string) => get(name) ?? null },
      has: { value: (name: string) => get(name) !== undefined },
    }),
    body: JSON.parse(rawBody),
    rawBody,
    get,
    header: get,
    text: async () => rawBody,
    json: async () => JSON.parse(rawBody),
  };
}

function toJson(value: unknown): string {
  const json = JSON.stringify(value) ?? "null";
  if (json.length <= ARGUMENT_CHARS_MAX) return json;
  throw new RangeError(`A stored value may have at most ${ARGUMENT_CHARS_MAX} characters`);
}

function store(wire: Wire): object {
  type Options = { ttl?: number } | undefined;
  const seconds = (options: Options) => options?.ttl && Math.ceil(options.ttl);
  const ask = async (op: Op, key: unknown, ...rest: unknown[]) =>
    (await wire.ask(op, String(key), ...rest)) ?? undefined;
  return {
    get: (key: unknown) => ask("get", key),
    has: async (key: unknown) => (await ask("get", key)) !== undefined,
    set: async (key: unknown, value: unknown, options: Options) =>
      ask("set", key, seconds(options), toJson(value)),
    claim: (key: unknown, options: Options) => ask("claim", key, seconds(options)),
    delete: (key: unknown) => ask("delete", key),
  };
}

interface QueueMessage {
  type?: unknown;
  paymentId?: unknown;
  pagamentoId?: unknown;
}

function packed(message: QueueMessage): unknown[] {
  return [message.type, message.paymentId ?? message.pagamentoId, toJson(message)];
}

/** Transactions run one at a time, and their writes reach the world as a single message. */
function database(wire: Wire): object {
  const get = async (key: unknown) => (await wire.ask("get", String(key))) ?? undefined;
  const entries = () => wire.ask("entries");
  let latest: Promise<unknown> = Promise.resolve();

  async function run(work: Callable): Promise<unknown> {
    const rows = new Map<string, string>();
    const writes: unknown[] = [];
    const write = (op: Op, key: unknown, value?: unknown): void => {
      rows.set(String(key), toJson(value));
      writes.push(op, String(key), "", toJson(value));
    };
    const result = await work({
      entries,
      async get(key: unknown) {
        const own = rows.get(String(key));
        return own ? (JSON.parse(own) ?? undefined) : get(key);
      },
      set: async (key: unknown, value: unknown) => write("set", key, value),
      delete: async (key: unknown) => write("delete", key),
      push: async (message: QueueMessage) => void writes.push("push", ...packed(message)),
    });
    if (writes.length > 0) await wire.ask("commit", ...writes);
    return result;
  }

  return {
    get,
    entries,
    set: async (key: unknown, value: unknown) =>
      wire.ask("commit", "set", String(key), "", toJson(value)),
    delete: (key: unknown) => wire.ask("commit", "delete", String(key), "", ""),
    transaction(work: Callable): Promise<unknown> {
      const result = latest.then(() => run(work));
      latest = result.catch(() => {});
      return result;
    },
  };
}
