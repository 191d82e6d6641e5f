// Tokens that rest in boxes and glide between them, as a pure function of time.
import type { Colour, Pen } from "../../ui/pen";
import type { Tone } from "../../ui/tones";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Spot {
  x: number;
  y: number;
  /** Half the width of its cell. 0 for a token that has not appeared. */
  radius: number;
}

/** A state from one instant on. */
export function stateAt<State extends { atUs: number }>(
  history: State[],
  us: number,
): State | undefined {
  return history.findLast(({ atUs }) => atUs <= us);
}

export function inset({ x, y, width, height }: Box, top: number, margin = 5): Box {
  return { x: x + margin, y: y + top, width: width - 2 * margin, height: height - top - margin };
}

/**
 * The cells of the largest grid that holds `count` tokens. A `pile` fills from the bottom left; a
 * `line` fills from the right, where its head is, one column at a time.
 */
export function cells(
  box: Box,
  count: number,
  radiusMax: number,
  order: "pile" | "line",
): (index: number) => Spot {
  let side = 2 * radiusMax;
  while (side > 2 && Math.floor(box.width / side) * Math.floor(box.height / side) < count)
    side *= 0.96;
  const [columns = 1, rows = 1] = [box.width, box.height].map((length) =>
    Math.max(Math.floor(length / side), 1),
  );
  return (index) => {
    const radius = side / 2;
    if (order === "pile") {
      const left = box.x + (box.width - columns * side) / 2;
      return {
        x: left + (index % columns) * side + radius,
        y: box.y + box.height - Math.floor(index / columns) * side - radius,
        radius,
      };
    }
    const top = box.y + (box.height - rows * side) / 2;
    return {
      x: box.x + box.width - Math.floor(index / rows) * side - radius,
      y: top + (index % rows) * side + radius,
      radius,
    };
  };
}

const SAMPLES = 8;

/** Where each token is at `us`, if every change in `layout` takes `glideUs` to play out. */
export function glide(layout: (us: number) => Spot[], us: number, glideUs: number): Spot[] {
  const gapUs = glideUs / SAMPLES;
  const firstUs = (Math.floor(us / gapUs) - SAMPLES) * gapUs;
  let previous = layout(firstUs);
  const spots = previous.map((spot) => ({ ...spot }));
  for (let sample = 1; sample <= SAMPLES; sample++) {
    const next = layout(firstUs + sample * gapUs);
    const part = Math.min((us - firstUs - sample * gapUs) / glideUs, 1);
    const eased = part * part * (3 - 2 * part);
    spots.forEach((spot, index) => {
      for (const key of ["x", "y", "radius"] as const) {
        spot[key] += ((next[index] as Spot)[key] - (previous[index] as Spot)[key]) * eased;
      }
    });
    previous = next;
  }
  return spots;
}

/** A box with a heading of one or more lines. A `tone` lights it up. */
export function drawZone(
  pen: Pen,
  { x, y, width, height }: Box,
  heading: string,
  tone?: Tone,
): void {
  pen.box(x, y, width, height, "well", tone ?? "line", 10);
  if (tone) {
    pen.context.globalAlpha = 0.16;
    pen.box(x, y, width, height, tone, undefined, 10);
    pen.context.globalAlpha = 1;
  }
  const style = {
    colour: tone ? (`${tone}-ink` as const) : "soft",
    size: width < 95 ? 12 : 14,
    bold: true,
    widthMax: width - 8,
  } as const;
  for (const [line, words] of heading.split("\n").entries())
    pen.text(words, x + width / 2, y + 14 + line * 15, style);
}

/** Along the grid: through x, y, x, y, …, with a head at the last point. */
export function drawArrow(pen: Pen, points: number[], colour: Colour = "edge"): void {
  const { context } = pen;
  const [fromX = 0, fromY = 0, x = 0, y = 0] = points.slice(-4);
  const [dx, dy] = [5 * Math.sign(x - fromX), 5 * Math.sign(y - fromY)];
  context.beginPath();
  for (let index = 0; index < points.length; index += 2)
    context.lineTo(points[index] as number, points[index + 1] as number);
  context.moveTo(x - dx - dy, y - dy - dx);
  context.lineTo(x, y);
  context.lineTo(x - dx + dy, y - dy + dx);
  Object.assign(context, {
    strokeStyle: pen.colour(colour),
    lineWidth: 2,
    lineCap: "round",
    lineJoin: "round",
  });
  context.stroke();
}

/** A count on a token's corner, if there is room to read it. */
export function drawBadge(pen: Pen, { x, y, radius }: Spot, words: string): void {
  const width = 5 + 6 * words.length;
  if (radius < 9 || width + 1 > 2 * radius) return;
  // It keeps to its own cell, clear of the next token's.
  const [centreX, centreY] = [x + Math.min(radius * 0.5, radius - width / 2), y - radius + 6.5];
  pen.box(centreX - width / 2, centreY - 6.5, width, 13, "ink", undefined, 6.5);
  pen.text(words, centreX, centreY + 0.5, { colour: "card", size: 10.5, bold: true });
}
