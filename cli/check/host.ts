// Carries out the core's commands, and tells it what the program does.
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { text } from "#messages/check";
import { word } from "../../www/i18n/wording";
import {
  type CheckOutcome,
  type HostCommand,
  type HostRequest,
  nowUs,
  type Overtaking,
  type ProgramChecker,
} from "../core.ts";
import { readBody } from "../serve/body.ts";
import { blockUntil, clockUs } from "./clock.ts";
import { hostOf, type Options } from "./options.ts";
import { Program } from "./program.ts";
import {
  type Address,
  findListener,
  hostHeader,
  open,
  post,
  reservePort,
  respond,
} from "./sockets.ts";

const PROBE_MS = 40;
/** A killed process may keep its port for a moment. */
const LINGER_PROBES = 100;
/** For the program to take in the requests of a burst, all but their last bytes. */
const ACCEPT_MS = 10;
/** For it to take in one request, and then for the thread that pauses it to get ready. */
const PREPARE_MS = 2;

/** The checks could not run. That is no verdict on the program. */
export class Hindered extends Error {
  /** Whose output may tell why. */
  readonly program: Program | undefined;

  constructor(message: string, program?: Program) {
    super(message);
    this.program = program;
  }
}

export interface Progress {
  /** The checks that have ended, whenever there are more. */
  tell(outcomes: CheckOutcome[]): void;
  /** The tries of the check under way, which may be a long search. */
  count(tries: number): void;
}

export class Host {
  /** By the core's number for each process. */
  readonly programs: Program[] = [];
  readonly #addresses: Address[] = [];
  /** The calls that have no response yet. */
  readonly #calls = new Map<number, ServerResponse>();
  #callsHeard = 0;
  readonly #options: Options;
  readonly #checker: ProgramChecker;
  #running: Address | undefined;
  #failure: unknown;
  #isHalted = false;
  #wake = (): void => {};
  #endPause = (): void => {};

  constructor(options: Options, checker: ProgramChecker) {
    this.#options = options;
    this.#checker = checker;
  }

  async run(progress: Progress): Promise<void> {
    const url = this.#options.running?.url;
    this.#running = url && (await findListener(Number(url.port || 80), hostOf(url)));
    if (url && !this.#running) throw new Hindered(text().hindrances.absent({ url: url.origin }));

    for (let told = 0; this.#failure === undefined; ) {
      const { commands, wakeUs, ended, tries, hindrance } = this.#checker.step(nowUs());
      progress.count(tries);
      if (ended > told) progress.tell(this.#checker.outcomes());
      told = ended;
      if (hindrance) {
        const program = this.programs["process" in hindrance ? hindrance.process : 0];
        throw new Hindered(word(text().hindrances, hindrance), program);
      }
      if (wakeUs === null) return;
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        timer = setTimeout(resolve, (wakeUs - nowUs()) / 1000 + 1);
        for (const command of commands) this.#watch(this.#carryOut(command));
      });
      clearTimeout(timer);
      if (this.#isHalted) await new Promise(() => {});
    }
    throw this.#failure;
  }

  /** `run` never ends, and judges nothing more. */
  halt(): void {
    this.#isHalted = true;
  }

  /** Steps the core again once `work` has told it something, or has failed. */
  #watch(work: Promise<unknown>): void {
    work
      .catch((error) => {
        this.#failure ??= error;
      })
      .finally(() => this.#wake());
  }

  async #carryOut(command: HostCommand): Promise<void> {
    switch (command.type) {
      case "start":
        return this.#start(command.process);
      case "kill":
        return this.programs[command.process]?.end("SIGKILL");
      case "send":
        return this.#send(command.requests);
      case "overtake":
        return this.#overtake(command);
      case "respond":
        respond(this.#calls.get(command.call) as ServerResponse, command.response);
        return void this.#calls.delete(command.call);
      case "count":
        return this.#checker.counted(await this.#count(), nowUs());
    }
  }

  async #start(id: number): Promise<void> {
    const { target, command, path, secret } = this.#options;
    const origin = await this.#listenFor(id);
    const port = target === "client" ? 0 : await reservePort();
    const env = {
      client: { RIPROVA_URL: origin + path },
      server: { PORT: `${port}`, RIPROVA_BANK_URL: `${origin}/api/payments` },
      webhook: {
        PORT: `${port}`,
        RIPROVA_EFFECT_URL: `${origin}/api/effects`,
        RIPROVA_WEBHOOK_SECRET: secret,
      },
    }[target];
    const program = new Program(command, env);
    this.programs[id] = program;
    const ended = this.#endOf(program);
    if (target !== "client") {
      this.#addresses[id] = await this.#listening(program, port, ended);
      this.#checker.listening(id, nowUs());
      this.#wake();
    }
    const code = await ended;
    await this.#gone(id);
    this.#checker.exited(id, code, nowUs());
  }

  async #endOf(program: Program): Promise<number> {
    const code = await program.exited.catch((error: NodeJS.ErrnoException) => {
      const command = JSON.stringify(this.#options.command[0]);
      throw new Hindered(text().hindrances.unstartable({ command, code: error.code ?? "" }));
    });
    // A launcher may leave the service in the background.
    if (code === 0 && this.#options.target !== "client") await program.closed;
    await program.end("SIGKILL");
    return code;
  }

  async #listening(program: Program, port: number, ended: Promise<number>): Promise<Address> {
    const { hindrances } = text();
    const afterUs = this.#checker.startUs;
    for (const limitUs = nowUs() + afterUs; ; ) {
      const code = await Promise.race([ended, sleep(PROBE_MS)]);
      if (code !== undefined) throw new Hindered(hindrances.exitedEarly({ code }), program);
      const address = await findListener(port);
      if (address) return address;
      if (nowUs() > limitUs) throw new Hindered(hindrances.deaf({ port, afterUs }), program);
    }
  }

  /** A crash that left the service running would prove nothing. */
  async #gone(id: number): Promise<void> {
    const address = this.#addresses[id];
    for (let probes = 0; address && (await findListener(address.port, address.host)); probes++) {
      if (probes === LINGER_PROBES)
        throw new Hindered(text().hindrances.survived, this.programs[id]);
      await sleep(PROBE_MS);
    }
  }

  /** Each process calls a port of its own, which tells whose call it is. */
  async #listenFor(id: number): Promise<string> {
    const keyHeader =
      this.#options.target === "client" ? this.#options.keyHeader : "Idempotency-Key";
    const server = createServer(async (request, response) => {
      const body = await readBody(request).catch(() => null);
      if (body === null) return;
      const call = this.#callsHeard++;
      this.#calls.set(call, response);
      const key = request.headersDistinct[keyHeader.toLowerCase()]?.join(", ");
      const { method = "", url = "" } = request;
      this.#checker.called(call, id, method, url, key, body?.toString() ?? "", nowUs());
      this.#wake();
      this.#endPause();
      response.on("close", () => {
        if (!this.#calls.has(call)) return;
        this.#checker.hungUp(call, nowUs());
        this.#wake();
      });
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  }

  #send(requests: HostRequest[]): void {
    const cue = requests.length > 1 ? sleep(ACCEPT_MS) : undefined;
    for (const request of requests) this.#watch(this.#post(request, cue));
  }

  async #overtake({ first, second, leadUs, pauseUs }: Overtaking): Promise<void> {
    const program = this.programs[first.process] as Program;
    const cue = sleep(PREPARE_MS).then(() => {
      const cueUs = clockUs() + PREPARE_MS * 1000;
      const paused = program.pauseAt(cueUs + leadUs);
      blockUntil(cueUs);
      // Wrapped, or the cue would wait for it.
      return { paused };
    });
    const paused = cue.then(({ paused }) => paused);
    this.#watch(this.#post(first, cue));
    const overtaken = this.#post(second, paused);
    this.#watch(overtaken);
    await paused;
    const called = new Promise<void>((resolve) => {
      this.#endPause = resolve;
    });
    await Promise.race([overtaken, called, sleep(pauseUs / 1000)]);
    program.resume();
  }

  async #post(request: HostRequest, cue?: Promise<unknown>): Promise<void> {
    const socket = await open(this.#addressOf(request));
    const { path, keyHeader, running } = this.#options;
    const headers = {
      Host: running?.url.host ?? hostHeader(this.#addressOf(request)),
      "Content-Type": "application/json",
      "User-Agent": "Riprova",
      ...this.#options.headers,
      ...Object.fromEntries(request.headers),
      ...(request.key !== null && { [keyHeader]: request.key }),
    };
    const { status, body } = await post(socket, path, headers, request.body, cue);
    this.#checker.answered(request.request, status, body, nowUs());
  }

  #addressOf({ process }: HostRequest): Address {
    return this.#running ?? (this.#addresses[process] as Address);
  }

  /** The exit code is ignored, since `grep -c` fails when it counts none. */
  async #count(): Promise<number> {
    const program = new Program(this.#options.running?.count ?? "");
    await Promise.race([program.exited, sleep(this.#checker.startUs / 1000)]);
    await program.end("SIGKILL");
    const count = program.printed
      .toString()
      .split(/\s+/)
      .find((token) => /^\d+$/.test(token));
    if (count === undefined) throw new Hindered(text().hindrances.noCount, program);
    return Number(count);
  }
}
