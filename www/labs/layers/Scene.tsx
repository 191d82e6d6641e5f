// One user's request as a tree: each call hangs below the call that caused it.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { LayerCall, LayersDetail } from "#core";
import { text } from "#messages/layers";
import { number } from "../../i18n/format";
import type { SceneProps } from "../../lab-kit/SideBySide";
import { Canvas } from "../../ui/Canvas";
import type { Pen } from "../../ui/pen";
import type { Size } from "../../ui/use-size";
import type { LayersLab } from "./types";

/** Wider rows are drawn as a sample of their calls. */
const ROW_CALLS_MAX = 300;
const LABEL_WIDTH = 112;

interface Branch extends LayerCall {
  /** In leaves, from the middle of the tree. */
  x: number;
  parent?: Branch;
}

export function Scene({ run, time }: SceneProps<LayersLab>): JSX.Element {
  const rows = useMemo(() => grow(run.detail), [run]);
  const label = text().picture({ counts: rows.map((row) => number(row.length)).join(", ") });
  return (
    <Canvas label={label} draw={(pen, size) => draw(pen, size, run.detail, rows, time.value)} />
  );
}

/** The core lists each call after those that it caused. */
function grow({ calls, retries }: LayersDetail): Branch[][] {
  const rows: Branch[][] = retries.map(() => []);
  const orphans: Branch[][] = retries.map(() => []);
  const leaves = calls.filter(({ layer }) => layer === retries.length - 1).length;
  for (const call of calls) {
    const row = rows[call.layer] as Branch[];
    const children = orphans[call.layer + 1]?.splice(0) ?? [];
    const [first, last] = [children[0], children.at(-1)];
    const branch = {
      ...call,
      x: first && last ? (first.x + last.x) / 2 : row.length - (leaves - 1) / 2,
    };
    for (const child of children) child.parent = branch;
    row.push(branch);
    orphans[call.layer]?.push(branch);
  }
  return rows;
}

function draw(
  pen: Pen,
  { width, height }: Size,
  detail: LayersDetail,
  rows: Branch[][],
  us: number,
): void {
  const band = Math.min(58, height / (rows.length + 1) - 14);
  const pitch = (height - band) / rows.length;
  const leaf = Math.min(60, (width - LABEL_WIDTH - 8) / (rows.at(-1)?.length ?? 1));
  const place = (depth: number, x = 0): [number, number] => [
    (LABEL_WIDTH + width - 8) / 2 + x * leaf,
    depth * pitch + band / 2,
  ];
  const words = text();

  for (let depth = 0; depth <= rows.length; depth++) {
    const isDatabase = depth === rows.length;
    const received = rows[depth - 1]?.filter(({ sentUs }) => sentUs <= us).length ?? 1;
    const name = isDatabase ? words.database : words.service({ nth: depth + 1 });
    const [, y] = place(depth);
    const style = { align: "left", bold: true, widthMax: LABEL_WIDTH - 18 } as const;
    pen.box(1, depth * pitch + 1, width - 2, band - 2, "well", isDatabase ? "edge" : undefined);
    pen.text(name, 9, y - 11, style);
    pen.text(words.calls({ count: received }), 9, y + 9, {
      ...style,
      colour: "ink",
      size: isDatabase ? 21 : 17,
    });
    if (detail.retries[depth])
      pen.text(words.retries, 9, y + pitch / 2, { ...style, colour: "retry-ink" });
  }
  const shown = rows.flatMap((row) => {
    const every = Math.ceil(row.length / ROW_CALLS_MAX);
    return row.filter(({ sentUs }, index) => sentUs <= us && index % every === 0);
  });
  for (const { layer, x, parent, attempt, heardUs } of shown) {
    pen.context.globalAlpha = us < heardUs ? 1 : 0.55;
    pen.line(
      ...place(layer, parent?.x),
      ...place(layer + 1, x),
      attempt > 0 ? "retry" : "request",
      us < heardUs ? 3.5 : 1.5,
    );
  }
  pen.context.globalAlpha = 1;
  pen.mark("request", ...place(0), 9);
  for (const { layer, x, attempt, heardUs, succeeded } of shown) {
    const radius = Math.max(
      1.5,
      Math.min(9, (0.45 * (width - LABEL_WIDTH)) / (rows[layer]?.length ?? 1)),
    );
    const asking = attempt > 0 ? "retry" : "request";
    pen.mark(us < heardUs ? asking : succeeded ? "good" : "fault", ...place(layer + 1, x), radius);
  }
}
