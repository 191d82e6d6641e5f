// Each client is a tower, and each request a block that drops onto it.
import type { Exchange, HttpAttempt } from "#core";
import type { Pen } from "../../ui/pen";
import type { Tone } from "../../ui/tones";
import type { Size } from "../../ui/use-size";

export const PLAY_MS = 10_000;
const DROP_MS = 450;
const HEADROOM = 24;
const FOOT = 20;
const BLOCK_HEIGHT_MAX = 56;
/** A block smaller than this has no room for its status. */
const LEGIBLE = { length: 20, thickness: 12 };

export const EXCHANGE_TONES: Record<Exchange, Tone> = {
  served: "good",
  busy: "fault",
  refused: "muted",
  wasted: "bad",
};

export interface Towers {
  clients: HttpAttempt[][];
  /** The most blocks on either side, so that both have one scale. */
  tallest: number;
  endUs: number;
  foot: string;
}

export function drawTowers(pen: Pen, { width, height }: Size, towers: Towers, us: number): void {
  const { clients, tallest, endUs, foot } = towers;
  const ground = height - FOOT;
  const column = width / clients.length;
  const storey = Math.min(BLOCK_HEIGHT_MAX, (ground - HEADROOM) / tallest);
  const [blockWidth, blockHeight] = [Math.min(column * 0.9, 64), storey - Math.min(3, storey / 5)];
  const dropUs = (endUs * DROP_MS) / PLAY_MS;
  pen.line(0, ground + 1, width, ground + 1, "edge", 2);
  pen.text(foot, width / 2, height - 7, { widthMax: width });

  clients.forEach((attempts, client) => {
    const x = (client + 0.5) * column;
    attempts.forEach(({ answeredUs, status, exchange }, level) => {
      const falling = Math.max(0, (answeredUs - us) / Math.min(dropUs, answeredUs));
      if (falling >= 1) return;
      const top = (ground - (level + 1) * storey) * (1 - falling) ** 2;
      const tone = EXCHANGE_TONES[exchange];
      pen.context.globalAlpha = 1 - falling;
      pen.box(
        x - blockWidth / 2,
        top,
        blockWidth,
        blockHeight,
        `${tone}-ink`,
        undefined,
        Math.min(5, blockWidth / 4),
      );
      writeStatus(pen, status, x, top + blockHeight / 2, {
        width: blockWidth,
        height: blockHeight,
      });
      pen.context.globalAlpha = 1;
      const gaveUp = exchange === "busy" && level === attempts.length - 1 && falling === 0;
      if (gaveUp) pen.mark("bad", x, top - 13, Math.min(10, column * 0.45));
    });
  });
}

/** Up the block, if it is too narrow to read across. */
function writeStatus(pen: Pen, status: number, x: number, y: number, block: Size): void {
  const upright = block.width < LEGIBLE.length;
  const [length, thickness] = upright ? [block.height, block.width] : [block.width, block.height];
  if (length < LEGIBLE.length || thickness < LEGIBLE.thickness) return;
  pen.context.save();
  pen.context.translate(x, y);
  if (upright) pen.context.rotate(-Math.PI / 2);
  pen.text(String(status), 0, 0, { colour: "card", bold: true, size: 12, widthMax: length - 3 });
  pen.context.restore();
}
