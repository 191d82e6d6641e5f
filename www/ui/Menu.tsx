import "./menu.css";
import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "./Icon";

export interface MenuLink {
  href: string;
  label: string;
  note: string;
  isCurrent: boolean;
}

interface MenuProps {
  /** What the button says. */
  children: ComponentChildren;
  links: MenuLink[];
}

/** A button that unfolds a list of links. Tab walks them, as it does any others. */
export function Menu({ children, links }: MenuProps): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const menu = useRef<HTMLDivElement>(null);
  const button = useRef<HTMLButtonElement>(null);
  const listId = useId();

  function close(): void {
    setOpen(false);
    button.current?.focus();
  }

  useLayoutEffect(() => {
    if (!isOpen) return;
    const listening = new AbortController();
    const { signal } = listening;
    const leave = ({ target }: Event): void => {
      if (!menu.current?.contains(target as Node)) setOpen(false);
    };
    addEventListener("pointerdown", leave, { signal });
    // Safari gives a clicked link's focus to `main`, which must not close the list under the click.
    addEventListener("keyup", (event) => event.key === "Tab" && leave(event), { signal });
    addEventListener("keydown", ({ key }) => key === "Escape" && close(), { signal });
    return () => listening.abort();
  }, [isOpen]);

  return (
    <div ref={menu} class="menu">
      <button
        ref={button}
        type="button"
        aria-expanded={isOpen}
        aria-controls={listId}
        aria-current={links.some(({ isCurrent }) => isCurrent) || undefined}
        onClick={() => setOpen(!isOpen)}
      >
        {children}
        <Icon name="down" />
      </button>
      <ul id={listId} class="card" hidden={!isOpen}>
        {links.map(({ href, label, note, isCurrent }) => (
          <li key={label}>
            <a href={href} aria-current={isCurrent ? "page" : undefined} onClick={close}>
              <b>{label}</b> <span class="soft">{note}</span>
            </a>
          </li>
        ))}
      </ul>
    </div>
  );
}
