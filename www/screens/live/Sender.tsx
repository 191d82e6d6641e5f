import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { retryingFetch } from "#core";
import { CopyButton } from "../../ui/CopyField";
import { Icon } from "../../ui/Icon";
import { Prose } from "../../ui/Prose";
import { apiUrl } from "./server";
import { SNIPPETS, type SnippetName } from "./snippets";
import { text } from "./strings";

/** A browser opens six connections to a host, and the timeline needs one. */
const BATCH = 5;

export function Sender(): JSX.Element {
  const [keyed, setKeyed] = useState(true);
  return (
    <section class="card stack live-sender">
      <h2>{text().send}</h2>
      <div class="segmented">
        {[true, false].map((choice) => (
          <button
            key={choice}
            type="button"
            aria-pressed={choice === keyed}
            onClick={() => setKeyed(choice)}
          >
            {choice ? text().keyed : text().keyless}
          </button>
        ))}
      </div>
      {!keyed && (
        <span class="badge" data-tone="bad">
          <Icon name="warning" />
          {text().reckless}
        </span>
      )}
      <PageClient keyed={keyed} />
      <Commands keyed={keyed} />
    </section>
  );
}

function PageClient({ keyed }: { keyed: boolean }): JSX.Element {
  const sent = useSignal(0);
  const confirmed = useSignal(0);
  const failed = useSignal(0);
  const running = sent.value - confirmed.value - failed.value;
  const controller = useRef(new AbortController());
  const stop = (): void => {
    controller.current.abort();
    controller.current = new AbortController();
  };
  useEffect(() => stop, []);

  async function pay(): Promise<void> {
    const request = new Request(apiUrl("payments"), {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      // Amounts differ, so that the server can tell keyless payments apart.
      body: JSON.stringify({ amount: 10 + (sent.value++ % 990) }),
      signal: controller.current.signal,
    });
    const query = keyed ? "key=fresh" : "key=reckless";
    const response = await retryingFetch(request, query, undefined).catch(() => undefined);
    (response?.ok ? confirmed : failed).value++;
  }

  return (
    <>
      <div class="row">
        <button type="button" class="button primary" onClick={pay}>
          <Icon name="bolt" />
          {text().payOne}
        </button>
        <button type="button" class="button" onClick={() => Array.from({ length: BATCH }, pay)}>
          {text().payMany(BATCH)}
        </button>
        <button type="button" class="button" disabled={running === 0} onClick={stop}>
          {text().stop}
        </button>
      </div>
      <p class="soft" role="status" data-metric="confirmed" data-value={confirmed.value}>
        <Prose
          text={
            sent.value ? text().beliefs(confirmed.value, failed.value, running) : text().pageClient
          }
        />
      </p>
    </>
  );
}

function Commands({ keyed }: { keyed: boolean }): JSX.Element {
  const [chosen, choose] = useState<SnippetName>("curl");
  const command = SNIPPETS[chosen](apiUrl("payments"), keyed);
  const field = useRef<HTMLTextAreaElement>(null);
  return (
    <>
      <h2>{text().terminal}</h2>
      <div class="row live-head">
        <div class="segmented">
          {(Object.keys(SNIPPETS) as SnippetName[]).map((name) => (
            <button
              key={name}
              type="button"
              aria-pressed={name === chosen}
              onClick={() => choose(name)}
            >
              {name}
            </button>
          ))}
        </div>
        <CopyButton field={field} value={command} />
      </div>
      <textarea ref={field} readOnly aria-label={text().command} value={command} />
    </>
  );
}
