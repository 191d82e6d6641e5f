import "./styles/tokens.css";
import "./styles/base.css";
import { render } from "preact";
import { adopt, type Parts } from "./core/parts";
import { warmUp } from "./core/pool";
import { App } from "./shell/App";

export async function start(parts: Parts): Promise<void> {
  await adopt(parts);
  warmUp();
  render(<App />, document.getElementById("app") as HTMLElement);
}
