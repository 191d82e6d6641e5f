import init from "#core";

/** What `boot.ts` has unpacked, or can. */
export interface Parts {
  /** The compiled core, for workers. */
  module: WebAssembly.Module;
  /** The core for the sandbox, because a module cannot cross to another origin. */
  bytes: ArrayBuffer;
  /** The script that runs a learner's code. It holds a parser, which no first screen needs. */
  loadSandbox(): Promise<string>;
}

export let parts: Parts;

/** Afterwards quick calls, such as reading a link, can use `#core` directly. */
export async function adopt(unpacked: Parts): Promise<void> {
  parts = unpacked;
  await init({ module_or_path: parts.module });
}
