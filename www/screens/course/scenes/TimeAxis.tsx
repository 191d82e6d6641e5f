import "./herd.css";
import type { JSX } from "preact";
import { millis } from "../../../i18n/format";

export function TimeAxis({
  endMs,
  class: extra = "",
}: {
  endMs: number;
  class?: string;
}): JSX.Element {
  return (
    <p class={`load-axis ${extra}`} aria-hidden="true">
      <span>0</span>
      <span>{millis(endMs / 2)}</span>
      <span>{millis(endMs)}</span>
    </p>
  );
}
