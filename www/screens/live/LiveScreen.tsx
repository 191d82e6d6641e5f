import "./live.css";
import type { JSX } from "preact";
import { percent } from "../../i18n/format";
import { CopyField } from "../../ui/CopyField";
import { Mark, Prose } from "../../ui/Prose";
import type { Screen } from "../../ui/screen";
import { Faults } from "./Faults";
import { Ledger } from "./Ledger";
import { Sender } from "./Sender";
import { useConnection } from "./server";
import { text } from "./strings";
import { Timeline } from "./Timeline";

export const liveScreen: Screen = { name: "live", title: () => text().title, Component: LiveLab };

function LiveLab(): JSX.Element {
  const connection = useConnection();
  if (connection.state === "asking") return <h1>{text().question}</h1>;
  if (connection.state === "absent") return <WithoutServer />;

  const { live, state } = connection;
  const tone = state === "lost" ? "bad" : "good";
  return (
    <>
      <div class="row live-head">
        <h1>{text().question}</h1>
        <span class="badge" data-tone={tone} role="status">
          <Mark tone={tone} />
          {state === "lost" ? text().lost : text().connected(percent(live.failureRate, 1))}
        </span>
      </div>
      <div class="live">
        <Sender />
        <Timeline live={live} />
        <Ledger live={live} />
      </div>
      <Faults live={live} isConnected={state === "connected"} />
    </>
  );
}

function WithoutServer(): JSX.Element {
  return (
    <div class="stack live-absent">
      <h1>{text().question}</h1>
      <ul>
        {text().promises.map((promise) => (
          <li key={promise} class="card">
            <Prose text={promise} />
          </li>
        ))}
      </ul>
      <div class="card stack">
        <p>{text().needsServer}</p>
        <CopyField label={text().command} value="npm start" />
        <p class="soft">
          <Prose text={text().thenOpen} />
        </p>
      </div>
    </div>
  );
}
