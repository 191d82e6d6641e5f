// The last frame holds the whole story, so a long one loses its dull rows and never its first.
import type { Beat } from "./beats";

/** A beat's place in the story, or with `folded` that many rows from there on. */
export interface Line {
  index: number;
  folded?: number;
}

const ORDER = { dull: 0, plain: 1, key: 2 };

/** A row with a second line takes the room of this many. */
export const TALL = 1.55;

export function fold(beats: Beat[], room: number): Line[] {
  const rows = beats.flatMap(({ row }, index) => (row ? [{ ...row, index }] : []));
  const focus = (rows.find(({ flag }) => flag) ?? rows.find(({ fate }) => fate))?.index ?? 0;
  const distance = ({ index }: Line): number => Math.abs(index - focus);
  const expendable = rows
    .filter(({ flag, weight }, place) => !flag && (place > 0 || weight === "dull"))
    .sort((a, b) => ORDER[a.weight] - ORDER[b.weight] || distance(b) - distance(a));

  const dropped = new Set<number>();
  const layOut = (): Line[] => {
    const lines: Line[] = [];
    for (const { index, weight } of rows) {
      const last = lines.at(-1);
      if (!dropped.has(index)) lines.push({ index });
      else if (last?.folded) last.folded++;
      // Nobody misses a dull row, so it leaves no sign.
      else if (weight !== "dull") lines.push({ index, folded: 1 });
    }
    return lines;
  };
  const height = ({ index, folded }: Line): number =>
    folded ? 0.6 : beats[index]?.row?.detail ? TALL : 1;
  for (const { index } of expendable) {
    if (layOut().reduce((sum, line) => sum + height(line), 0) <= room) break;
    dropped.add(index);
  }
  return layOut();
}
