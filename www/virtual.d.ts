// Modules that `vite.config.ts` makes.

declare module "virtual:archive" {
  /** The core, the styles and the script, one after the other, through xz and then base64. */
  export const archive: string;
  /** Where in the unpacked bytes the styles and the script begin. */
  export const stylesAt: number;
  export const scriptAt: number;
}

declare module "virtual:sandbox-worker" {
  /** `code/runtime/worker.ts`, bundled. */
  const source: string;
  export default source;
}
