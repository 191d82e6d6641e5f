// Takes the place of `boot.ts` under `npm run dev`, where nothing is packed.
import sandbox from "virtual:sandbox-worker";
import coreUrl from "../pkg/page.wasm?url";
import { start } from "./main";

const bytes = await (await fetch(coreUrl)).arrayBuffer();
const module = await WebAssembly.compile(bytes);
await start({ bytes, module, loadSandbox: async () => sandbox });
