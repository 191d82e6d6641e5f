import "./ui/styles/tokens.css";
import "./ui/styles/base.css";
import { render } from "preact";
import { App } from "./app/App";
import { LINK_RULES } from "./app/links";
import { adopt, type Parts } from "./platform/core/parts";
import { warmUp } from "./platform/core/pool";
import { startRouting } from "./platform/route";

export async function start(parts: Parts): Promise<void> {
  await adopt(parts);
  warmUp();
  startRouting(LINK_RULES);
  render(<App />, document.getElementById("app") as HTMLElement);
}
