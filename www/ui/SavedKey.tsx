// The key of a chart, for the saved picture. On the page the words around a chart explain it, and
// this lies out of sight below its edge.
import type { JSX } from "preact";
import { SHAPES, type Tone } from "./tones";

export interface KeyEntry {
  name: string;
  /** How the chart draws it: as a line, a shaded stretch, or its tone's shape. None for a note. */
  mark?: "curve" | "band" | "area";
  tone?: Tone;
  /** Colours it instead of a tone. */
  series?: string;
}

const ROW_HEIGHT = 18;

export function SavedKey({ entries, top }: { entries: KeyEntry[]; top: number }): JSX.Element {
  return (
    <g class="saved-key">
      {entries.map(({ name, mark, tone, series }, row) => (
        <g
          key={name}
          data-tone={tone}
          data-series={series}
          transform={`translate(0 ${top + (row + 1) * ROW_HEIGHT})`}
        >
          {mark === "curve" && <path class="curve" d="M2 0h35" />}
          {mark === "band" && <rect class="band" x={2} y={-6} width={35} height={12} />}
          {mark !== "band" && tone && (
            <path class="area" d={SHAPES[tone]} transform="translate(19.5 0) scale(5)" />
          )}
          {mark === "area" && !tone && <rect class="area" x={14} y={-6} width={12} height={12} />}
          <text x={mark ? 45 : 2} dy="0.35em">
            {name}
          </text>
        </g>
      ))}
    </g>
  );
}
