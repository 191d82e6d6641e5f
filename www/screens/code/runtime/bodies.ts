// The platform's own Request and Response, except that a body is read on microtasks alone: the
// real ones settle in real time, which the virtual clock would not wait for.

const ORIGIN = "https://shop.example";

interface Content {
  /** `null` if there is no body. */
  text: string | null;
  used: boolean;
  interruption?: Interruption | undefined;
  stream?: ReadableStream;
}

/** What reading a body comes to when its connection has dropped or stalled. */
export type Interruption = () => Promise<never>;

const contents = new WeakMap<object, Content>();
const settings = new WeakMap<object, Record<string, string>>();

/** A request's options apart from its method, headers, body and signal. No browser shows them all. */
export function settingsOf(request: Request | undefined): Record<string, string> {
  return settings.get(Object(request)) ?? {};
}

/** With the options that it inherits, which the platform reads too. */
function flattened(init: RequestInit | undefined): RequestInit {
  const all: Record<string, unknown> = {};
  for (const name in init) all[name] = init[name as keyof RequestInit];
  return all;
}

function toSettings({
  method,
  headers,
  body,
  signal,
  ...others
}: RequestInit): Record<string, string> {
  const texts = Object.entries<unknown>(others).filter(([, value]) => typeof value === "string");
  return Object.fromEntries(texts as [string, string][]);
}

/** The body of one of our requests or responses, whether or not it has been read. */
export function peek(message: unknown): string | null | undefined {
  return contents.get(message as object)?.text;
}

function toText(body: unknown): string | null {
  if (body === undefined || body === null) return null;
  if (body instanceof Blob) return peek(body) as string;
  if (body instanceof FormData) return String(new URLSearchParams(body as never));
  const binary = body instanceof ArrayBuffer || ArrayBuffer.isView(body);
  return binary ? new TextDecoder().decode(body as BufferSource) : String(body);
}

/** What the platform calls a body, unless it is told otherwise. */
function contentType(body: unknown): string | undefined {
  if (body instanceof Blob) return body.type;
  if (body instanceof FormData) return "multipart/form-data";
  if (body instanceof URLSearchParams) return "application/x-www-form-urlencoded;charset=UTF-8";
  return typeof body === "string" ? "text/plain;charset=UTF-8" : undefined;
}

export class Blob extends globalThis.Blob {
  constructor(parts: BlobPart[] = [], options?: BlobPropertyBag) {
    super(parts, options);
    contents.set(this, { text: [...parts].map(toText).join(""), used: false });
  }
  override async text(): Promise<string> {
    return peek(this) as string;
  }
}

function unread(message: object): Content {
  const content = contents.get(message) as Content;
  if (content.used) throw new TypeError("Body has already been used. Clone it, or make a new one");
  return content;
}

// biome-ignore lint/suspicious/noExplicitAny: a mixin's constructor must take any[]
function withBody<Base extends new (...args: any[]) => object>(base: Base): Base {
  return class extends base {
    get bodyUsed(): boolean {
      return (contents.get(this) as Content).used;
    }
    get body(): ReadableStream | null {
      const content = contents.get(this) as Content;
      if (content.text === null) return null;
      const pull = async (controller: ReadableStreamDefaultController): Promise<void> => {
        controller.enqueue(await this.bytes());
        controller.close();
      };
      const cancel = (): void => void Object.assign(content, { used: true });
      content.stream ??= new ReadableStream({ pull, cancel }, { highWaterMark: 0 });
      return content.stream;
    }
    async text(): Promise<string> {
      const content = unread(this);
      content.used = content.text !== null;
      return content.interruption?.() ?? content.text ?? "";
    }
    async json(): Promise<unknown> {
      return JSON.parse(await this.text());
    }
    async bytes(): Promise<Uint8Array> {
      return new TextEncoder().encode(await this.text());
    }
    async arrayBuffer(): Promise<ArrayBufferLike> {
      return (await this.bytes()).buffer;
    }
    async blob(): Promise<Blob> {
      return new Blob([await this.text()]);
    }
  };
}

export class Request extends withBody(globalThis.Request) {
  /** The caller's own: one that only follows it could be collected before it aborts. */
  readonly #signal: AbortSignal | null | undefined;

  constructor(input: RequestInfo | URL, init?: RequestInit) {
    const source = input instanceof Request ? input : undefined;
    const own = toText(init?.body);
    const taken = source && own === null ? unread(source) : undefined;
    const text = own ?? taken?.text ?? null;
    const target = source ?? new URL(input as string, ORIGIN);
    // The platform's copy of a body is never read and is slow to make. It gets one only to refuse it.
    const isRefused =
      text !== null && /^(GET|HEAD)$/i.test(init?.method ?? source?.method ?? "GET");
    const options = flattened(init);
    super(target, { ...options, signal: null, body: isRefused ? text : null });
    const type = contentType(init?.body);
    if (type && !this.headers.has("content-type")) this.headers.set("content-type", type);
    // As in the platform, a request made from another takes its body away.
    if (taken) taken.used = taken.text !== null;
    this.#signal = init?.signal === undefined ? source?.signal : init.signal;
    contents.set(this, { text, used: false });
    settings.set(this, { ...settingsOf(source), ...toSettings(options) });
  }
  override get signal(): AbortSignal {
    return this.#signal ?? super.signal;
  }
  override clone(): Request {
    return new Request(this, { body: unread(this).text });
  }
}

export class Response extends withBody(globalThis.Response) {
  constructor(body?: unknown, init?: ResponseInit) {
    super(null, init);
    contents.set(this, { text: toText(body), used: false });
  }
  static override json(value: unknown, init?: ResponseInit): Response {
    const response = new Response(JSON.stringify(value), init);
    if (!response.headers.has("content-type"))
      response.headers.set("content-type", "application/json");
    return response;
  }
  override clone(): Response {
    const { text, interruption } = unread(this);
    return received(new Response(text, this), this.url, interruption);
  }
}

export function received(response: Response, url: string, interruption?: Interruption): Response {
  (contents.get(response) as Content).interruption = interruption;
  return Object.defineProperty(response, "url", { value: url });
}
