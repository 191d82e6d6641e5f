// The scene's geometry, shared by its buttons and by the canvas over them.
import type { Size } from "../../ui/use-size";
import { SIEVES } from "./fates";

export type Point = [x: number, y: number];

export interface Layout {
  provider: Point;
  forger: Point;
  sieveY(index: number): number;
  /** Across the sieves, clear of their labels, for a share from 0 to 1. */
  laneX(share: number): number;
  ordersTop: number;
  columns: number;
  tile: Size;
  order(order: number): Point;
}

const SOURCE_Y = 13;
const SIEVES_TOP = 38;
const SIEVES_SHARE = 0.54;
const LABEL_WIDTH = 172;
const COUNT_WIDTH = 40;
/** Wide enough for a word. */
const TILE_RATIO = 1.6;
const TILE_HEIGHT_MAX = 64;

export function layOut({ width, height }: Size, orders: number): Layout {
  const step = ((height - SIEVES_TOP) * SIEVES_SHARE) / SIEVES.length;
  const ordersTop = SIEVES_TOP + step * SIEVES.length + 6;
  const tileWith = (columns: number): Size => ({
    width: width / columns,
    height: Math.min(TILE_HEIGHT_MAX, (height - ordersTop) / Math.ceil(orders / columns)),
  });
  const room = (columns: number): number =>
    Math.min(tileWith(columns).width / TILE_RATIO, tileWith(columns).height);
  let columns = 1;
  for (let tried = 2; tried <= orders; tried++) if (room(tried) >= room(columns)) columns = tried;
  const tile = tileWith(columns);
  const laneX = (share: number): number =>
    LABEL_WIDTH + 10 + (width - LABEL_WIDTH - COUNT_WIDTH - 20) * share;

  return {
    provider: [Math.min(laneX(0.3), width - 170), SOURCE_Y],
    forger: [Math.min(laneX(0.85), width - 55), SOURCE_Y],
    sieveY: (index) => SIEVES_TOP + step * (index + 0.55),
    laneX,
    ordersTop,
    columns,
    tile,
    order: (order) => [
      (((order - 1) % columns) + 0.5) * tile.width,
      ordersTop + (Math.floor((order - 1) / columns) + 0.5) * tile.height,
    ],
  };
}
