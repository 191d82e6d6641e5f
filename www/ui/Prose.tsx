import type { JSX } from "preact";
import { SHAPES, type Tone } from "./tones";

export function Mark({ tone }: { tone: Tone }): JSX.Element {
  return (
    <svg class="mark" data-tone={tone} viewBox="-1 -1 2 2" aria-hidden="true">
      <path d={SHAPES[tone]} />
    </svg>
  );
}

/** Words that wear a tone's colour and shape. */
export function Term({ tone, text }: { tone: Tone; text: string }): JSX.Element {
  const [first, ...rest] = text.split(/(?= )/);
  return (
    <span class="term" data-tone={tone}>
      <span class="unbroken">
        <Mark tone={tone} />
        {first}
      </span>
      {rest.join("")}
    </span>
  );
}

const MARKUP = /(\[\w+:[^\]]+\]|`[^`]+`|\*\*[^*]+\*\*)/;

/** Our own strings, with `[tone:words]`, `` `code` `` and `**bold**`. Users' text needs none. */
export function Prose({ text }: { text: string }): JSX.Element {
  return <>{text.split(MARKUP).map((part, index) => (index % 2 ? marked(part) : part))}</>;
}

function marked(part: string): JSX.Element | string {
  if (part.startsWith("`")) return <code>{part.slice(1, -1)}</code>;
  if (part.startsWith("*")) return <strong>{part.slice(2, -2)}</strong>;
  const tone = part.slice(1, part.indexOf(":"));
  return tone in SHAPES ? (
    <Term tone={tone as Tone} text={part.slice(tone.length + 2, -1)} />
  ) : (
    part
  );
}
