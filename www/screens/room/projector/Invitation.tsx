// The code to scan, who has come, and what to try when nobody can.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { text } from "#messages/room";
import { language } from "../../../i18n/language";
import { Prose } from "../../../ui/Prose";
import { QrCode } from "../../../ui/QrCode";
import { addresses, line } from "./session";

/** If nobody has come by then, something is probably in the way. */
const WORRY_MS = 30_000;

export function Invitation({ children }: { children?: ComponentChildren }): JSX.Element {
  const present = line.view.value?.present ?? 0;
  const [chosen, choose] = useState(0);
  const [isLate, setLate] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLate(true), WORRY_MS);
    return () => clearTimeout(timer);
  }, []);

  const all = addresses.value;
  const address = all[chosen] ?? all[0] ?? `${location.origin}/`;
  const { advice } = text();
  return (
    <div class="invitation">
      <QrCode address={`${address}#/join?lang=${language.value}`} />
      <div class="stack">
        <h1 class="goal">{text().scan}</h1>
        <p class="invitation-address" data-address={`${address}join`}>{`${address}join`}</p>
        {all.length > 1 && (
          <div class="segmented">
            {all.map((other, index) => (
              <button
                key={other}
                type="button"
                aria-pressed={other === address}
                onClick={() => choose(index)}
              >
                {new URL(other).hostname}
              </button>
            ))}
          </div>
        )}
        {line.status.value !== "live" && <p role="alert">{text().troubles.lost}</p>}
        {all.length === 0 && (
          <p>
            <Prose text={text().onlyHere} />
          </p>
        )}
        <p class="invitation-count" role="status">
          {text().joined({ count: present })}
        </p>
        <details open={isLate && present === 0}>
          <summary>{text().cannotJoin}</summary>
          <ul>
            {advice.map((tip) => (
              <li key={tip}>
                <Prose text={tip} />
              </li>
            ))}
          </ul>
        </details>
        {children}
      </div>
    </div>
  );
}
