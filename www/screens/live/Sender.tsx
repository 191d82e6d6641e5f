import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { text } from "#messages/live";
import { Icon } from "../../ui/Icon";
import { Prose } from "../../ui/Prose";
import { Choices } from "./Choices";
import { AT_ONCE, type PageClient } from "./page-client";
import { Terminal } from "./Terminal";

const KEYINGS = ["keyed", "keyless"] as const;

export function Sender({ client, url }: { client: PageClient; url: string }): JSX.Element {
  const [keying, setKeying] = useState<(typeof KEYINGS)[number]>("keyed");
  const keyed = keying === "keyed";
  const beliefs = client.beliefs.value;
  const hasPaid = Object.values(beliefs).some((count) => count > 0);
  return (
    <section class="card stack live-sender">
      <div class="row live-head">
        <h2>{text().send}</h2>
        <Choices
          label={text().key}
          all={KEYINGS}
          chosen={keying}
          choose={setKeying}
          names={text().keyings}
        />
      </div>
      {!keyed && (
        <span class="badge" data-tone="bad">
          <Icon name="warning" />
          {text().reckless}
        </span>
      )}
      <div class="row">
        <button type="button" class="button primary" onClick={() => client.pay(url, keyed, 1)}>
          <Icon name="bolt" />
          {text().payOne}
        </button>
        <button type="button" class="button" onClick={() => client.pay(url, keyed, AT_ONCE)}>
          {text().payMany({ count: AT_ONCE })}
        </button>
        <button
          type="button"
          class="button"
          disabled={beliefs.underWay === 0}
          onClick={() => client.stop()}
        >
          {text().stop}
        </button>
      </div>
      <p class="soft" role="status" data-metric="confirmed" data-value={beliefs.confirmed}>
        <Prose text={hasPaid ? text().beliefs(beliefs) : text().pageClient} />
      </p>
      <Terminal url={url} keyed={keyed} />
    </section>
  );
}
