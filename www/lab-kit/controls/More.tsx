import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { text } from "#messages/lab-kit";
import { Dialog } from "../../ui/Dialog";
import { type Session, SIDES } from "../page";
import { paramText, valueText } from "../param-text";
import { differs, paramNamed, setParam } from "../session";
import { Control, Field } from "./Control";

/** Every parameter of the lab: no hidden setting shapes a result. */
export function More({ session, onClose }: { session: Session; onClose(): void }): JSX.Element {
  const { lab, page, link } = session;
  const seedId = useId();
  const { fixed } = session.link;
  const describe = (name: string): string =>
    `${paramText(page, name).label}: ${valueText(page, paramNamed(lab, name), link.a.settings[name] ?? "")}`;

  return (
    <Dialog title={text().settings} class="drawer" onClose={onClose}>
      <div class="setting">
        <div class="control">
          <label for={seedId}>{text().seed}</label>
          <Field
            id={seedId}
            shown={String(link.seed)}
            set={(typed) => setParam(session, "seed", typed)}
          />
        </div>
      </div>
      {lab.params.map(
        ({ name }) => !fixed.includes(name) && <Setting key={name} session={session} name={name} />,
      )}
      {fixed.length > 0 && (
        <p class="soft">{text().fixed({ settings: fixed.map(describe).join("; ") })}</p>
      )}
    </Dialog>
  );
}

function Setting({ session, name }: { session: Session; name: string }): JSX.Element {
  const [opened, setOpened] = useState(false);
  const apart = opened || differs(session, name);
  const { label } = paramText(session.page, name);
  const action = `A|B. ${apart ? text().join({ label }) : text().split({ label })}`;
  const toggle = (): void => {
    if (apart) setParam(session, name, String(session.link.a.settings[name]));
    setOpened(!apart);
  };
  return (
    <div class="setting" data-differs={differs(session, name) || undefined}>
      <div class="stack">
        {(apart ? SIDES : [undefined]).map((side) => (
          <Control key={side} session={session} name={name} side={side} />
        ))}
      </div>
      <button
        type="button"
        class={apart ? "button small primary" : "button small"}
        aria-label={action}
        title={action}
        onClick={toggle}
      >
        A|B
      </button>
    </div>
  );
}
