// The crowd, kept in a picture of its own: of hundreds of clients, few change in any one frame.
import { theme } from "../../ui/appearance";
import { Pen } from "../../ui/pen";
import type { Tone } from "../../ui/tones";
import { type Box, type Grid, gridIn } from "./layout";

/** `expected` has not arrived yet. */
export type Look = Tone | "expected";

const MARK_SHARE = 0.42;

export class Seating {
  readonly grid: Grid;
  readonly #box: Box;
  readonly #pen: Pen;
  readonly #drawn: (Look | undefined)[];

  /** It suits only this box, and the theme and density of `screen`. */
  constructor(screen: Pen, box: Box, count: number) {
    const scale = Math.ceil(screen.context.getTransform().a);
    const canvas = document.createElement("canvas");
    canvas.width = Math.ceil(box[0] + box[2]) * scale;
    canvas.height = Math.ceil(box[1] + box[3]) * scale;
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    context.scale(scale, scale);
    this.grid = gridIn(box, count);
    this.#box = [0, 0, canvas.width / scale, canvas.height / scale];
    this.#pen = new Pen(context);
    this.#pen.useTheme(theme.peek());
    this.#drawn = new Array(count).fill(undefined);
  }

  draw(screen: Pen, lookOf: (seat: number) => Look): void {
    const { at, cell } = this.grid;
    const { context } = this.#pen;
    this.#drawn.forEach((drawn, seat) => {
      const look = lookOf(seat);
      if (look === drawn) return;
      this.#drawn[seat] = look;
      const [x, y] = at(seat);
      if (drawn) context.clearRect(x - cell / 2, y - cell / 2, cell, cell);
      if (look === "expected") this.#pen.mark("request", x, y, cell * 0.2, 0.35);
      else
        this.#pen.mark(
          look,
          x,
          y,
          cell * MARK_SHARE * (look === "retry" || look === "wait" ? 0.92 : 1),
        );
    });
    screen.context.drawImage(context.canvas, ...this.#box);
  }
}
