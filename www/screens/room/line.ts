// The line to the server that served the page: requests up, and a stream of views down.
import { signal } from "@preact/signals";

const RETRY_MS = 1_000;
const PATIENCE_MS = 8_000;
/** Three of the server's heartbeats. A phone that changes network is told nothing else. */
const SILENCE_MS = 15_000;

/** The server's reason, `no-room` if it is not a room's server, or `lost` if nothing answered. */
export type Trouble = "room-closed" | "wrong-room-key" | "no-seat" | "no-room" | "lost";
export type Status = "off" | "connecting" | "live" | "replaced" | Trouble;

const TROUBLES: Record<number, Trouble> = {
  403: "wrong-room-key",
  404: "no-room",
  405: "no-room",
  503: "room-closed",
  507: "no-seat",
};

const troubleOf = (response: Response | undefined): Trouble =>
  location.protocol === "file:" ? "no-room" : (TROUBLES[response?.status ?? 0] ?? "lost");

interface Terms {
  /** The query that says who is calling. */
  credentials(): Record<string, string>;
  /** The request that comes before the stream, and the stream. */
  enter: string;
  stream: string;
  onEntered?(response: Response): Promise<void>;
  /** Troubles that will not pass by trying again. */
  final: Trouble[];
}

export class Line<View> {
  readonly status = signal<Status>("off");
  /** The latest. It stays while the line is being mended. */
  readonly view = signal<View | undefined>(undefined);
  readonly #terms: Terms;
  #connection = new AbortController();

  constructor(terms: Terms) {
    this.#terms = terms;
  }

  /** Relative to the page, so that a hosted copy asks nothing outside its own folder. */
  #url(path: string): string {
    return `api/room/${path}?${new URLSearchParams(this.#terms.credentials())}`;
  }

  /** Nothing, if no response came. */
  async post(path: string, body = {}, init: RequestInit = {}): Promise<Response | undefined> {
    if (location.protocol === "file:") return undefined;
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const whole = { method: "POST", body: JSON.stringify(body), signal, ...init };
    return fetch(this.#url(path), whole).catch(() => undefined);
  }

  /** Connects, and goes on reconnecting until `stop`. */
  async start(): Promise<void> {
    this.#connection.abort();
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    if (["off", "live", "replaced"].includes(this.status.peek())) this.status.value = "connecting";

    let timer: ReturnType<typeof setTimeout> | undefined;
    let source: EventSource | undefined;
    const restartIn = (ms: number): void => {
      clearTimeout(timer);
      timer = setTimeout(() => void this.start(), ms);
    };
    const fail = (trouble: Trouble): void => {
      source?.close();
      if (trouble !== "lost") this.view.value = undefined;
      this.status.value = trouble;
      if (this.#terms.final.includes(trouble)) this.stop(trouble);
      // With jitter: a class that lost its Wi-Fi together is a herd too.
      else restartIn(RETRY_MS * (1 + 2 * Math.random()));
    };
    signal.addEventListener("abort", () => {
      clearTimeout(timer);
      source?.close();
    });

    const response = await this.post(this.#terms.enter);
    if (response?.ok) await this.#terms.onEntered?.(response).catch(() => {});
    if (signal.aborted) return;
    if (!response?.ok) return fail(troubleOf(response));

    source = new EventSource(this.#url(this.#terms.stream));
    restartIn(SILENCE_MS);
    source.onmessage = ({ data }) => {
      restartIn(SILENCE_MS);
      this.view.value = JSON.parse(data);
      this.status.value = "live";
    };
    source.onerror = () => fail("lost");
    source.addEventListener("beat", () => restartIn(SILENCE_MS));
    source.addEventListener("closed", () => fail("room-closed"));
    source.addEventListener("replaced", () => this.stop("replaced"));
  }

  /** Hangs up, and keeps the view for when `start` is next called. */
  pause(): void {
    this.#connection.abort();
  }

  stop(status: Status = "off"): void {
    this.pause();
    this.status.value = status;
    this.view.value = undefined;
  }
}
