// Unpacks the product and starts it. Browsers cannot unpack xz by themselves, but it makes the file
// a fifth smaller than gzip does, which counts on a classroom's Wi-Fi.
import { archive, scriptAt, stylesAt } from "virtual:archive";
import { XzReadableStream } from "xz-decompress";
import type * as main from "./main";

/** What the unpacked script defines. */
declare const riprova: typeof main;

async function boot(): Promise<void> {
  const text = atob(archive);
  const packed = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) packed[index] = text.charCodeAt(index);
  const bytes = await new Response(new XzReadableStream(new Blob([packed]).stream())).arrayBuffer();
  const core = bytes.slice(0, stylesAt);
  // Begun first, so that it compiles in the background while the script is read.
  const compiling = WebAssembly.compile(core);
  const add = (tag: string, part: ArrayBuffer): void => {
    const textContent = new TextDecoder().decode(part);
    document.body.append(Object.assign(document.createElement(tag), { textContent }));
  };
  add("style", bytes.slice(stylesAt, scriptAt));
  add("script", bytes.slice(scriptAt));
  await riprova.start({ bytes: core, module: await compiling });
}

boot().catch((error: unknown) => {
  const notice = document.getElementById("cannot-start") as HTMLElement;
  notice.append(String(error));
  notice.hidden = false;
});
