// An open room's connections. The core decides what each may know; this tells them when it changes.
import type { ServerResponse } from "node:http";
import { freshSeed, nowUs, RoomHandle } from "../core.ts";
import { httpProblem, sendJson, sendProblem } from "../serve/problems.ts";
import { ViewStream } from "./stream.ts";

/** A burst of votes reaches the projector as one view. */
const FRAME_MS = 30;

export class OpenRoom {
  readonly rules: RoomHandle = new RoomHandle(freshSeed());
  readonly #phones = new Map<number, ViewStream>();
  /** By seat: the payments that a hung server has not answered. */
  readonly #held = new Map<number, { turn: number; response: ServerResponse }>();
  #projector: ViewStream | undefined;
  #frame: NodeJS.Timeout | undefined;
  #wasMoving = false;

  /** One stream for each seat, since a browser allows a site only six connections. */
  follow(seat: number, response: ServerResponse): void {
    this.#phones.get(seat)?.end("replaced");
    const stream = new ViewStream(response, () => this.rules.onPhone(seat));
    this.#phones.set(seat, stream);
    this.rules.setPresent(seat, true);
    this.changedFor(seat);
    response.on("close", () => {
      if (this.#phones.get(seat) !== stream) return;
      this.#phones.delete(seat);
      this.rules.setPresent(seat, false);
      this.changedFor(seat);
    });
  }

  project(response: ServerResponse): void {
    this.#projector?.end("replaced");
    this.#projector = new ViewStream(response, () => this.rules.onProjector());
  }

  pay(seat: number, turn: number, key: string | undefined, response: ServerResponse): void {
    const payment = this.rules.pay(seat, turn, key, nowUs());
    if (payment === "held") this.#hold(seat, turn, response);
    else if (payment === "lost") response.destroy();
    else if (payment === "unavailable") sendProblem(response, httpProblem("down"));
    else sendJson(response, { replayed: payment === "replayed" }, 201);
  }

  #hold(seat: number, turn: number, response: ServerResponse): void {
    this.#release(seat);
    this.#held.set(seat, { turn, response });
    response.on("close", () => {
      if (this.#held.get(seat)?.response !== response) return;
      this.#held.delete(seat);
      this.rules.hangUp(seat);
      this.changedFor(seat);
    });
  }

  /** With a 503, as a gateway would. A browser might silently repeat a request that was cut. */
  #release(seat: number): void {
    const held = this.#held.get(seat);
    this.#held.delete(seat);
    if (held) sendProblem(held.response, httpProblem("down"));
  }

  /** What one phone does never changes what another sees. */
  changedFor(seat: number): void {
    this.#phones.get(seat)?.refresh();
    this.#requestFrame();
  }

  changedForAll(): void {
    const heldTurn = this.rules.heldTurn();
    for (const [seat, { turn }] of this.#held) if (turn !== heldTurn) this.#release(seat);
    for (const phone of this.#phones.values()) phone.refresh();
    this.#requestFrame();
  }

  #requestFrame(): void {
    this.#frame ??= setTimeout(() => {
      this.#frame = undefined;
      const isMoving = this.rules.advance(nowUs());
      this.#projector?.refresh();
      if (isMoving) this.#requestFrame();
      else if (this.#wasMoving) this.changedForAll();
      this.#wasMoving = isMoving;
    }, FRAME_MS);
  }

  close(): void {
    clearTimeout(this.#frame);
    for (const seat of this.#held.keys()) this.#release(seat);
    for (const stream of [...this.#phones.values(), this.#projector]) stream?.end("closed");
    this.#phones.clear();
  }
}
