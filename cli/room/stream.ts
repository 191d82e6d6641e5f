import type { ServerResponse } from "node:http";

/** The page takes a silence of a few beats for a dead connection. */
const HEARTBEAT_MS = 5_000;

/** Server-sent events that each carry a whole view. A slow reader skips views, so none pile up. */
export class ViewStream {
  readonly #response: ServerResponse;
  readonly #view: () => string;
  #sent: string | undefined;

  constructor(response: ServerResponse, view: () => string) {
    this.#response = response;
    this.#view = view;
    const heartbeat = setInterval(() => this.#write("event: beat\ndata:\n\n"), HEARTBEAT_MS);
    response
      .writeHead(200, { "Content-Type": "text/event-stream" })
      .on("drain", () => this.refresh())
      .on("close", () => clearInterval(heartbeat));
    this.refresh();
  }

  /** Sends the view, if it has changed. */
  refresh(): void {
    if (this.#response.writableEnded) return;
    const view = this.#view();
    if (view !== this.#sent && this.#write(`data: ${view}\n\n`)) this.#sent = view;
  }

  /** `replaced` tells the page not to come back, since another tab has its place. */
  end(why: "replaced" | "closed"): void {
    const { socket } = this.#response;
    this.#response.end(`event: ${why}\ndata:\n\n`);
    // Whoever has stopped reading must not be able to keep old connections.
    socket?.setTimeout(HEARTBEAT_MS, () => socket.destroy());
  }

  #write(event: string): boolean {
    const isReady = !this.#response.writableNeedDrain && !this.#response.writableEnded;
    if (isReady) this.#response.write(event);
    return isReady;
  }
}
