import type { Size } from "../../ui/use-size";

export type Point = [x: number, y: number];
export type Box = [left: number, top: number, width: number, height: number];

export interface Layout {
  crowd: Box;
  server: Box;
  queue: Box;
  workers: Box;
  /** Where requests reach the server. */
  door: Point;
}

export interface Grid {
  cell: number;
  /** The centre of a cell. They fill each column from the bottom, and columns from the left. */
  at(index: number): Point;
}

const LABEL_HEIGHT = 21;
const PADDING = 2;

export function layOut({ width, height }: Size): Layout {
  const [top, tall] = [LABEL_HEIGHT, height - LABEL_HEIGHT - 1];
  const [left, wide] = [width * 0.69, width * 0.31 - 1];
  const room = (from: number, share: number): Box => [
    left + wide * from,
    top + 18,
    wide * share,
    tall - 36,
  ];
  return {
    crowd: [0, top, width * 0.49, tall],
    server: [left, top, wide, tall],
    queue: room(0.02, 0.6),
    workers: room(0.62, 0.36),
    door: [left, top + tall / 2],
  };
}

export function centre([left, top, width, height]: Box): Point {
  return [left + width / 2, top + height / 2];
}

/** The largest square cells of which `count` fit in `box`. They cover whole pixels. */
export function gridIn(box: Box, count: number, cellMax = 34): Grid {
  const [width, height] = [box[2] - 2 * PADDING, box[3] - 2 * PADDING];
  const cellWith = (rows: number): number =>
    Math.floor(Math.min(cellMax, height / rows, width / Math.ceil(count / rows)));
  // A full rectangle is worth cells that are a little smaller.
  const merit = (rows: number): number =>
    cellWith(rows) * (count % rows === 0 ? (count > 40 ? 1.12 : 1.3) : 1);
  let rows = 1;
  for (let tried = 2; tried <= count; tried++) if (merit(tried) > merit(rows)) rows = tried;
  const cell = Math.max(0, cellWith(rows));
  const [x, y] = centre(box);
  const left = Math.round(x - (Math.ceil(count / rows) * cell) / 2) + cell / 2;
  const bottom = Math.round(y + (rows * cell) / 2) - cell / 2;
  return {
    cell,
    at: (index) => [left + Math.floor(index / rows) * cell, bottom - (index % rows) * cell],
  };
}
