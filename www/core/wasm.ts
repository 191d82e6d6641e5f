import init from "#core";

export interface CompiledCore {
  /** For workers. */
  module: WebAssembly.Module;
  /** For the sandbox, because a module cannot cross to another origin. */
  bytes: ArrayBuffer;
}

export let compiledCore: CompiledCore;

/** Afterwards quick calls, such as reading a link, can use `#core` directly. */
export async function startCore(core: CompiledCore): Promise<void> {
  compiledCore = core;
  await init({ module_or_path: core.module });
}
