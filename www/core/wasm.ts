import packed from "virtual:wasm";
import init from "#core";

let compiled: WebAssembly.Module;

/** Compiles the core once. Afterwards quick calls, such as reading a link, can use `#core` directly. */
export async function loadCore(): Promise<void> {
  compiled = await WebAssembly.compile(await coreBytes());
  await init({ module_or_path: compiled });
}

export function coreModule(): WebAssembly.Module {
  return compiled;
}

export function coreBytes(): Promise<ArrayBuffer> {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(inflated).arrayBuffer();
}
