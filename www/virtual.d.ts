// Made by `vite.config.ts`.
declare module "virtual:sandbox-worker" {
  /** `code/runtime/worker.ts`, bundled. */
  const source: string;
  export default source;
}
