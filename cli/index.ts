// What `import … from "riprova"` gives.
/// <reference lib="dom" preserve="true" />
/// <reference lib="esnext.disposable" preserve="true" />

export type { Exploration, FetchAttempt, Measurement, Strategy } from "#core";
export { fetch, type RetryInit, type RetryOptions } from "./library/fetch.ts";
export { explore, type LabSettings, run } from "./library/labs.ts";
export { type Claim, type ClaimRequest, Store, type StoreLimits } from "./library/store.ts";
