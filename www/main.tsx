import "./styles/tokens.css";
import "./styles/base.css";
import { render } from "preact";
import { loadCore } from "./core/wasm";
import { App } from "./shell/App";
import { Failure } from "./shell/Failure";

const root = document.getElementById("app") as HTMLElement;

loadCore().then(
  () => render(<App />, root),
  (error: unknown) => render(<Failure error={error} />, root),
);
