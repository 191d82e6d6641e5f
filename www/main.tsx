import "./ui/styles/tokens.css";
import "./ui/styles/base.css";
import { render } from "preact";
import { App } from "./app/App";
import { adopt, type Parts } from "./platform/core/parts";
import { warmUp } from "./platform/core/pool";

export async function start(parts: Parts): Promise<void> {
  await adopt(parts);
  warmUp();
  render(<App />, document.getElementById("app") as HTMLElement);
}
