// The room's paths. A phone shows its token, and the projector the key that the command printed.
import { randomBytes, timingSafeEqual } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { nowUs, type RoomRefusal } from "../core.ts";
import { readBody } from "../serve/body.ts";
import type { Exchange } from "../serve/payments.ts";
import { httpProblem, sendJson, sendProblem } from "../serve/problems.ts";
import type { Route } from "../serve/routes.ts";
import { OpenRoom } from "./open-room.ts";

/** A loop that waits for its answers is slowed to a crawl by late refusals. */
const TOO_FAST_DELAY_MS = 500;

type Refusal = RoomRefusal | "room-closed" | "wrong-room-key";

/** What a request says. Whatever its types, the core sees only text and whole numbers. */
class Fields {
  readonly #values: Record<string, unknown>;

  constructor(body: Buffer | undefined) {
    try {
      this.#values = { ...JSON.parse(body?.length === 0 ? "{}" : String(body)) };
    } catch {
      refuse("malformed");
    }
  }

  text(name: string): string {
    const value = this.#values[name] ?? "";
    return typeof value === "string" ? value : refuse("malformed");
  }

  count(name: string): number {
    return asCount(this.#values[name]);
  }

  counts(name: string): Uint32Array {
    return Uint32Array.from([this.#values[name] ?? []].flat(), asCount);
  }

  flag(name: string): boolean {
    return this.#values[name] === true;
  }
}

function asCount(value: unknown): number {
  return typeof value === "number" && value >>> 0 === value ? value : refuse("malformed");
}

/** As the core does. */
function refuse(refusal: Refusal): never {
  throw refusal;
}

/** Anybody may call: each handler checks a token or the key. */
function route(method: string, handle: (exchange: Exchange, fields: Fields) => void): Route {
  async function answer(exchange: Exchange): Promise<void> {
    try {
      handle(exchange, new Fields(await readBody(exchange.request)));
    } catch (error) {
      if (typeof error !== "string") throw error;
      if (error === "too-fast") await setTimeout(TOO_FAST_DELAY_MS);
      sendProblem(exchange.response, httpProblem(error as Refusal));
    }
  }
  return { methods: { [method]: answer }, openTo: "learners" };
}

export interface RoomRoutes {
  key: string;
  routes: Record<string, Route>;
}

/** `addresses` gives those at which other machines reach this server. */
export function roomRoutes(addresses: () => string[]): RoomRoutes {
  const key = randomBytes(16).toString("hex");
  let current: OpenRoom | undefined;
  const room = (): OpenRoom => current ?? refuse("room-closed");
  const token = ({ query }: Exchange): string => query.get("token") ?? "";
  const seatOf = (exchange: Exchange): number => room().rules.admit(token(exchange), nowUs());

  // Behind a proxy a student has the instructor's address, and a projected terminal shows the key.
  const instructor = (method: string, handle: (exchange: Exchange, fields: Fields) => void) =>
    route(method, (exchange, fields) => {
      const shown = Buffer.from(exchange.query.get("key") ?? "");
      const hasKey = shown.length === key.length && timingSafeEqual(shown, Buffer.from(key));
      if (!hasKey || !exchange.caller.isInstructor) refuse("wrong-room-key");
      handle(exchange, fields);
    });
  const steering = (act: (open: OpenRoom, fields: Fields) => void): Route =>
    instructor("POST", ({ response }, fields) => {
      act(room(), fields);
      current?.changedForAll();
      response.writeHead(204).end();
    });
  const takingPart = (act: (open: OpenRoom, seat: number, fields: Fields) => void): Route =>
    route("POST", (exchange, fields) => {
      const seat = seatOf(exchange);
      act(room(), seat, fields);
      room().changedFor(seat);
      exchange.response.writeHead(204).end();
    });

  const routes = {
    "/join": route("GET", ({ response }) => response.writeHead(302, { Location: "/#/join" }).end()),

    "/api/room/open": instructor("POST", ({ response }) => {
      current ??= new OpenRoom();
      sendJson(response, { addresses: addresses() });
    }),
    "/api/room/projector": instructor("GET", ({ response }) => room().project(response)),
    "/api/room/show": steering(({ rules }, fields) => {
      const [name, kind, card] = [fields.text("name"), fields.text("kind"), fields.text("card")];
      rules.show(name, kind, fields.count("options"), card, nowUs());
      rules.reveal(fields.flag("hasBegun"), fields.counts("answers"));
    }),
    "/api/room/steer": steering(({ rules }, fields) =>
      rules.steer(fields.text("command"), nowUs()),
    ),
    "/api/room/judge": steering(({ rules }, fields) =>
      rules.judge(fields.count("turn"), fields.text("moves"), fields.flag("isMet")),
    ),
    "/api/room/close": steering((open) => {
      open.close();
      current = undefined;
    }),

    // A POST, because any web site can make a browser send a GET without saying where from.
    "/api/room/join": route("POST", (exchange) => {
      const seat = room().rules.join(token(exchange), exchange.caller.address, nowUs());
      sendJson(exchange.response, { seat });
    }),
    "/api/room/phone": route("GET", (exchange) =>
      room().follow(seatOf(exchange), exchange.response),
    ),
    "/api/room/vote": takingPart(({ rules }, seat, fields) =>
      rules.vote(seat, fields.count("turn"), fields.count("option")),
    ),
    "/api/room/submit": takingPart(({ rules }, seat, fields) =>
      rules.submit(seat, fields.count("turn"), fields.text("moves")),
    ),
    "/api/room/pay": route("POST", (exchange, fields) => {
      const seat = seatOf(exchange);
      const [idempotencyKey] = exchange.request.headersDistinct["idempotency-key"] ?? [];
      room().pay(seat, fields.count("turn"), idempotencyKey, exchange.response);
      room().changedFor(seat);
    }),
  };
  return { key, routes };
}
