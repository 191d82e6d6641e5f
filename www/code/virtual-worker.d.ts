declare module "virtual:sandbox-worker" {
  /** `runtime/worker.ts`, bundled. */
  const source: string;
  export default source;
}
