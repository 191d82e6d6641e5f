// Envelopes fall through the receiver's sieves onto the orders. Each lands at the instant the core
// decided its fate; the fall before it is slowed down, as the real one lasts 20 ms.
import type { DeliveryEnding, Fate } from "#core";
import { countUpTo } from "../../lab-kit/runs";
import type { Pen } from "../../ui/pen";
import type { Tone } from "../../ui/tones";
import { SIEVES } from "./fates";
import type { Layout, Point } from "./layout";

export const PLAY_MS = 18_000;
const FALL_MS = 1_300;
const FALLING_MAX = 150;
const RESTING_MAX = 60;

const GENUINE_TONES: Partial<Record<Fate, Tone>> = {
  appliedTwice: "retry",
  duplicateIgnored: "retry",
  appliedStale: "wait",
  staleIgnored: "wait",
};

export class Picture {
  readonly #endings: DeliveryEnding[];
  readonly #instants: number[];
  readonly #caught: DeliveryEnding[][];
  readonly #fallUs: number;

  constructor(endings: DeliveryEnding[], endUs: number) {
    // These are not deliveries, but the lack of one.
    this.#endings = endings.filter(({ fate }) => !["lost", "vanished", "missed"].includes(fate));
    this.#instants = this.#endings.map(({ atUs }) => atUs);
    this.#caught = SIEVES.map((sieve) => endings.filter(({ fate }) => fate === sieve.fate));
    this.#fallUs = (endUs * FALL_MS) / PLAY_MS;
  }

  draw(pen: Pen, layout: Layout, us: number): void {
    for (const caught of this.#caught) {
      for (const ending of caught.filter(({ atUs }) => atUs <= us).slice(-RESTING_MAX)) {
        const [x, y] = route(layout, ending).at(-1) as Point;
        pen.mark(ending.fate === "crashed" ? "fault" : toneOf(ending), x, y, 6);
      }
    }
    const landed = countUpTo(this.#instants, us);
    for (const ending of this.#endings.slice(landed, landed + FALLING_MAX)) {
      const points = route(layout, ending);
      const depth = (points.at(-1) as Point)[1] / layout.ordersTop;
      const fallUs = Math.min(ending.atUs, this.#fallUs * (0.3 + 0.6 * depth));
      const along = 1 - (ending.atUs - us) / fallUs;
      if (along <= 0) continue;
      const [x, y] = pointAlong(points, along);
      if (ending.fate === "dropped" && along > 0.5) pen.mark("fault", x, y, 8, 2 - 2 * along);
      else drawEnvelope(pen, x, y, toneOf(ending));
    }
  }
}

function isForgers({ status }: DeliveryEnding): boolean {
  return status === "placed" || status === "refunded";
}

function toneOf(ending: DeliveryEnding): Tone {
  return isForgers(ending) ? "bad" : (GENUINE_TONES[ending.fate] ?? "request");
}

/** The corners of a fall: from its sender, straight down, and on to its order if nothing stops it. */
function route(layout: Layout, ending: DeliveryEnding): Point[] {
  const { atUs, order, fate } = ending;
  const [fromX, fromY] = isForgers(ending) ? layout.forger : layout.provider;
  const start: Point = [fromX, fromY + 22];
  const x = layout.laneX((order * 0.618 + (atUs % 997) / 9_970) % 1);
  const above = (sieve: number): Point => [x, layout.sieveY(sieve) - 8];
  const stop = SIEVES.findIndex((sieve) => sieve.fate === fate);
  if (fate === "dropped" || stop === 0) return [start, above(0)];
  if (stop > 0) return [start, above(0), above(stop)];
  return [start, above(0), [x, layout.ordersTop - 12], layout.order(order)];
}

/** A Bézier curve through the corners, so that envelopes swoop rather than turn. */
function pointAlong(points: Point[], along: number): Point {
  if (points.length === 1) return points[0] as Point;
  const between = points.slice(1).map(([x, y], index): Point => {
    const [fromX, fromY] = points[index] as Point;
    return [fromX + (x - fromX) * along, fromY + (y - fromY) * along];
  });
  return pointAlong(between, along);
}

function drawEnvelope(pen: Pen, x: number, y: number, tone: Tone): void {
  pen.box(x - 14, y - 10, 28, 20, tone, undefined, 4);
  pen.box(x - 11.5, y - 7.5, 23, 15, "card", undefined, 2);
  pen.line(x - 12, y - 8, x, y + 1, tone, 1.5);
  pen.line(x + 12, y - 8, x, y + 1, tone, 1.5);
  pen.mark(tone, x, y + 1, 4.5);
}
