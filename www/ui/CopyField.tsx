import { text } from "#messages/ui";
import "./ui.css";
import type { JSX, RefObject, TargetedMouseEvent } from "preact";
import { useRef, useState } from "preact/hooks";
import { Icon } from "./Icon";

/** Text to take elsewhere. */
export function CopyField({ label, value }: { label: string; value: string }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  return (
    <div class="copy-field">
      <label>
        <span class="soft">{label}</span>
        <input ref={field} type="text" readOnly value={value} />
      </label>
      <CopyButton field={field} value={value} />
    </div>
  );
}

interface CopyButtonProps {
  field: RefObject<HTMLInputElement | HTMLTextAreaElement | null>;
  value: string;
}

/** If the browser refuses, the text stays selected for the user to copy. */
export function CopyButton({ field, value }: CopyButtonProps): JSX.Element {
  const [last, setLast] = useState<{ value: string; outcome: "copied" | "copyRefused" }>();
  const state = last?.value === value ? last.outcome : "copy";
  const copy = ({ currentTarget: button }: TargetedMouseEvent<HTMLButtonElement>): void => {
    field.current?.focus({ preventScroll: true });
    field.current?.select();
    // `navigator.clipboard` is missing at a class's plain-http address, and shut inside a frame.
    const isCopied = document.execCommand("copy");
    setLast({ value, outcome: isCopied ? "copied" : "copyRefused" });
    if (isCopied) button.focus();
  };
  return (
    <button type="button" class="button" aria-live="polite" onClick={copy}>
      <Icon name={state === "copied" ? "check" : "copy"} />
      {text()[state]}
    </button>
  );
}
