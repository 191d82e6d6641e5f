import "./controls.css";
import type { JSX } from "preact";
import { number } from "../../../i18n/format";
import { Mark } from "../../../ui/Prose";
import type { Tone } from "../../../ui/tones";

interface FigureProps {
  metric: string;
  value: number;
  label: string;
  tone: Tone;
}

/** One large number. A side of a scene has two at most. */
export function Figure({ metric, value, label, tone }: FigureProps): JSX.Element {
  return (
    <p
      class="big-figure"
      data-metric={metric}
      data-value={value}
      data-tone={value === 0 ? "muted" : tone}
    >
      <b>{number(value)}</b>{" "}
      <span>
        <Mark tone={tone} /> {label}
      </span>
    </p>
  );
}
