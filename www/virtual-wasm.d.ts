declare module "virtual:wasm" {
  /** The core, gzipped and then written in base64. */
  const base64: string;
  export default base64;
}
