import "./live.css";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { LiveScope } from "#core";
import { text } from "#messages/live";
import { percent } from "../../i18n/format";
import { CopyField } from "../../ui/CopyField";
import { Icon } from "../../ui/Icon";
import { Mark, Prose } from "../../ui/Prose";
import type { Screen } from "../../ui/screen";
import { Choices } from "./Choices";
import { Faults } from "./Faults";
import { Ledger } from "./Ledger";
import { PageClient } from "./page-client";
import { Sender } from "./Sender";
import { command, isFramed, type Live, paymentsUrl, useConnection } from "./server";
import { Timeline } from "./Timeline";
import { Verdict } from "./Verdict";

export const liveScreen: Screen = {
  name: "live",
  parent: "code",
  title: () => text().title,
  Component: LiveLab,
};

const SCOPES = ["mine", "everyone"] as const;

function LiveLab(): JSX.Element {
  const [scope, setScope] = useState<LiveScope>();
  const connection = useConnection(scope);
  if (connection.state === "asking") return <h1>{text().question}</h1>;
  if (connection.state === "absent") return <WithoutServer />;
  const isConnected = connection.state === "connected";
  return <WithServer live={connection.live} isConnected={isConnected} setScope={setScope} />;
}

interface WithServerProps {
  live: Live;
  isConnected: boolean;
  setScope(scope: LiveScope): void;
}

function WithServer({ live, isConnected, setScope }: WithServerProps): JSX.Element {
  const { client, clear } = usePageClient(live);
  const url = paymentsUrl(live);
  const tone = isConnected ? "request" : "bad";
  return (
    <>
      <div class="row live-head">
        <h1>{text().question}</h1>
        <span class="badge" data-tone={tone} role="status">
          <Mark tone={tone} />
          {isConnected ? text().connected({ share: percent(live.failureRate, 1) }) : text().lost}
        </span>
      </div>
      <Verdict verdict={live.verdict}>
        {live.isClass && (
          <Choices
            label={text().whose}
            all={SCOPES}
            chosen={live.scope}
            choose={setScope}
            names={text().scopes}
          />
        )}
        <button type="button" class="button" disabled={!isConnected || isFramed()} onClick={clear}>
          <Icon name="reset" />
          {live.isInstructor ? text().reset : text().startOver}
        </button>
      </Verdict>
      <div class="live">
        <Sender client={client} url={url} />
        <Timeline live={live} url={url} />
        <Ledger live={live} />
      </div>
      <Faults live={live} isConnected={isConnected} />
    </>
  );
}

/** The page's client forgets its payments whenever the server does. */
function usePageClient(live: Live): { client: PageClient; clear(): Promise<void> } {
  const [client] = useState(() => new PageClient());
  // The echo of our own reset must not cancel what has been paid since.
  const awaitsEcho = useRef(false);
  const knownResetUs = useRef(live.resetAtUs);
  useEffect(() => {
    if (knownResetUs.current === live.resetAtUs) return;
    knownResetUs.current = live.resetAtUs;
    if (!awaitsEcho.current) client.reset();
    awaitsEcho.current = false;
  }, [client, live.resetAtUs]);
  useEffect(() => () => client.stop(), [client]);

  async function clear(): Promise<void> {
    // First, so that no retry lands after it.
    client.reset();
    awaitsEcho.current = live.isInstructor;
    if (!(await command(live.isInstructor ? "reset" : "start-over"))) awaitsEcho.current = false;
  }
  return { client, clear };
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
