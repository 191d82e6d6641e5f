import "./styles/tokens.css";
import "./styles/base.css";
import { render } from "preact";
import { type CompiledCore, startCore } from "./core/wasm";
import { App } from "./shell/App";

export async function start(core: CompiledCore): Promise<void> {
  await startCore(core);
  render(<App />, document.getElementById("app") as HTMLElement);
}
