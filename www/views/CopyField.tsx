import "./views.css";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Icon } from "./Icon";
import { text } from "./strings";

/** Text to take elsewhere. It is also selected, for browsers that keep the clipboard shut. */
export function CopyField({ label, value }: { label: string; value: string }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState("");
  const copy = (): void => {
    field.current?.select();
    navigator.clipboard?.writeText(value).then(
      () => setCopied(value),
      () => {},
    );
  };
  return (
    <div class="copy-field">
      <label>
        <span class="soft">{label}</span>
        <input ref={field} type="text" readOnly value={value} />
      </label>
      <button type="button" class="button" aria-live="polite" onClick={copy}>
        <Icon name={copied === value ? "check" : "copy"} />
        {copied === value ? text().copied : text().copy}
      </button>
    </div>
  );
}
