// Unpacks the product and starts it. Browsers cannot unpack xz by themselves, but it makes the file
// a fifth smaller than gzip does, which counts on a classroom's Wi-Fi.
import type { Parts } from "./core/parts";
import type * as main from "./main";
import UnpackWorker from "./unpack?worker&inline";

/** `vite.config.ts` writes each into the page, through xz and then base64. */
type Part = "app" | "core" | "editor";

/** In a worker each, so that the parts unpack side by side. */
async function unpack(part: Part): Promise<ArrayBuffer> {
  const worker = new UnpackWorker();
  return new Promise<ArrayBuffer>((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message));
    };
    worker.postMessage(document.querySelector(`[data-part=${part}]`)?.textContent);
  }).finally(() => worker.terminate());
}

async function load<Module>(part: Part): Promise<Module> {
  const script = new Blob([await unpack(part)], { type: "text/javascript" });
  return import(/* @vite-ignore */ URL.createObjectURL(script));
}

async function boot(): Promise<void> {
  const [{ start }, { bytes, module }] = await Promise.all([
    load<typeof main>("app"),
    unpack("core").then(async (bytes) => ({ bytes, module: await WebAssembly.compile(bytes) })),
  ]);
  let editing: ReturnType<Parts["loadEditor"]> | undefined;
  await start({ bytes, module, loadEditor: () => (editing ??= load("editor")) });
}

boot().catch((error: unknown) => {
  const notice = document.getElementById("cannot-start") as HTMLElement;
  notice.append(String(error));
  notice.hidden = false;
});
