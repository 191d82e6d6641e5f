import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Fault, FaultPoint } from "#core";
import { text } from "#messages/ui";
import { Icon } from "../Icon";
import { ROW_HEIGHT } from "./layout";

interface FaultButtonProps {
  point: FaultPoint;
  /** The event in words. */
  name: string;
  top: number;
  hinted: boolean;
  onFault(fault: Fault | null): void;
}

/** Covers an event's row, and offers the faults that can strike there. */
export function FaultButton({ point, name, top, hinted, onFault }: FaultButtonProps): JSX.Element {
  const [open, setOpen] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  const menu = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (open) menu.current?.querySelector("button")?.focus();
  }, [open]);

  const close = (): void => {
    opener.current?.focus();
    setOpen(false);
  };
  const choices = point.options.filter((fault) => fault !== point.fault);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears its own buttons' events
    <div
      class="fault-row"
      style={{ top: `${top}px`, height: `${ROW_HEIGHT}px` }}
      onKeyDown={(event) => event.key === "Escape" && close()}
      onFocusOut={(event) =>
        event.currentTarget.contains(event.relatedTarget as Node) || setOpen(false)
      }
    >
      <button
        ref={opener}
        type="button"
        class="fault-target"
        data-site={point.site}
        data-hinted={hinted || undefined}
        aria-label={text().placeFault({ event: name })}
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <Icon name="bolt" />
      </button>
      {open && (
        <div ref={menu} class="fault-menu">
          {[...(point.fault ? [null] : []), ...choices].map((fault) => (
            <button
              key={fault}
              type="button"
              class="button small"
              data-fault={fault ?? "none"}
              // Safari gives a clicked button no focus, which would close the menu first.
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => {
                close();
                onFault(fault);
              }}
            >
              {fault ? text().inflict[fault] : text().noFault}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
