// Unpacks the product and starts it. Browsers cannot unpack xz by themselves, but it makes the file
// a fifth smaller than gzip does, which counts on a classroom's Wi-Fi.

import type * as main from "./main";
import UnpackWorker from "./unpack?worker&inline";

/** `vite.config.ts` writes each into the page, through xz and then base64. */
type Part = "app" | "core" | "sandbox";

type Unpacked<Wanted> = { [Index in keyof Wanted]: Promise<ArrayBuffer> };

/** Unpacks the parts in turn, in one worker, and gives each as soon as it is ready. */
function unpack<Wanted extends Part[]>(...parts: Wanted): Unpacked<Wanted> {
  const worker = new UnpackWorker();
  const unpacked = parts.map(
    (part) =>
      new Promise<ArrayBuffer>((resolve, reject) => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = ({ data }) =>
          data instanceof ArrayBuffer ? resolve(data) : reject(data);
        worker.addEventListener("error", ({ message }) => reject(new Error(message)));
        worker.postMessage(document.querySelector(`[data-part=${part}]`)?.textContent, [port2]);
      }),
  );
  void Promise.allSettled(unpacked).then(() => worker.terminate());
  return unpacked as Unpacked<Wanted>;
}

async function load(script: Promise<ArrayBuffer>): Promise<typeof main> {
  const blob = new Blob([await script], { type: "text/javascript" });
  return import(/* @vite-ignore */ URL.createObjectURL(blob));
}

async function boot(): Promise<void> {
  // Such a browser would start, and then fail in a lab as if the fault were ours.
  if (!("toSorted" in Array.prototype)) throw new Error("Array.prototype.toSorted is missing");
  // The script first, so that it is evaluated while the core is unpacked.
  const [app, core] = unpack("app", "core");
  const [{ start }, { bytes, module }] = await Promise.all([
    load(app),
    core.then(async (bytes) => ({ bytes, module: await WebAssembly.compile(bytes) })),
  ]);
  let sandbox: Promise<string> | undefined;
  await start({
    bytes,
    module,
    loadSandbox: () =>
      (sandbox ??= unpack("sandbox")[0].then((script) => new Blob([script]).text())),
  });
}

/** `AbortSignal.any` stands for the browser's age: it is among the newest things that we use. */
function isBrowserFit(): boolean {
  return "WebAssembly" in window && "Worker" in window && "any" in AbortSignal;
}

boot().catch((error: unknown) => {
  const cause = isBrowserFit() ? "cannot-start" : "unfit-browser";
  const notice = document.getElementById(cause) as HTMLElement;
  notice.append(Object.assign(document.createElement("code"), { textContent: String(error) }));
  notice.className = "notice";
  notice.hidden = false;
});
