import { text } from "#messages/lab-kit";
import "./lab.css";
import type { ComponentChildren, JSX } from "preact";
import { Icon } from "../ui/Icon";
import { Control } from "./controls/Control";
import type { Session, SideName } from "./page";
import { paramText, valueText } from "./param-text";
import { differs, paramNamed } from "./session";

/** Any further differences are highlighted under "More". */
const HEADLINE_MAX = 3;

interface SideProps {
  session: Session;
  side: SideName;
  /** Shows the design without letting the reader change it. */
  readOnly?: boolean | undefined;
  /** The core has found a mistake in its design. */
  broken?: boolean;
  children: ComponentChildren;
}

function differences(session: Session): string[] {
  return session.lab.params.map(({ name }) => name).filter((name) => differs(session, name));
}

/** The parameters at the head of each side's card. */
export function headline(session: Session, readOnly = false): string[] {
  const { page } = session;
  const different = differences(session);
  const wanted = readOnly ? different : [...new Set([...different, ...page.headline])];
  const shownMax = page.headlineMax ?? HEADLINE_MAX;
  return wanted.slice(0, Math.min(shownMax, Math.max(different.length, page.headline.length)));
}

/** One side's card, headed by its design, with what differs from the other side highlighted. */
export function Side({ session, side, readOnly, broken, children }: SideProps): JSX.Element {
  const { lab, page, link } = session;
  const { settings } = link[side];
  const different = differences(session);
  const names = headline(session, readOnly);
  const unshown = different.length - names.length;

  return (
    <section
      class="side card stack"
      data-side={side}
      aria-label={text().side({ letter: side.toUpperCase() })}
    >
      <div class="side-head">
        <span class="side-letter" aria-hidden="true">
          {side.toUpperCase()}
        </span>
        {names.map((name) => (
          <div key={name} class="design" data-differs={different.includes(name) || undefined}>
            {readOnly ? (
              <>
                {`${paramText(page, name).label}: `}
                <b>{valueText(page, paramNamed(lab, name), settings[name] ?? "")}</b>
              </>
            ) : (
              <Control session={session} name={name} side={side} compact />
            )}
          </div>
        ))}
        {unshown > 0 && <span class="design" data-differs>{`+${unshown}`}</span>}
        {broken && <BrokenBadge />}
      </div>
      {children}
    </section>
  );
}

export function BrokenBadge(): JSX.Element {
  return (
    <span class="badge broken" data-tone="bad">
      <Icon name="warning" />
      {text().broken}
    </span>
  );
}
