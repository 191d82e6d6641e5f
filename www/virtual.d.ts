// Modules that `vite.config.ts` makes.

declare module "virtual:packed" {
  /** `main.tsx`, the WebAssembly and `code/editor.ts`, each through xz and then base64. */
  export const app: string;
  export const core: string;
  export const editor: string;
  export const styles: string;
}

declare module "virtual:sandbox-worker" {
  /** `code/runtime/worker.ts`, bundled. */
  const source: string;
  export default source;
}
