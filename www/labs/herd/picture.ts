// The crowd on the left, the server on the right, and the requests between them.

import type { SampledClient, Trip } from "#core";
import { text } from "#messages/herd";
import { number } from "../../i18n/format";
import { figureAt } from "../../lab-kit/runs";
import { theme } from "../../ui/appearance";
import type { Pen } from "../../ui/pen";
import type { Tone } from "../../ui/tones";
import type { Size } from "../../ui/use-size";
import { type Box, centre, type Grid, gridIn, type Layout, layOut, type Point } from "./layout";
import { attemptTone, type HerdReport, isFutile, isServed } from "./report";
import { type Look, Seating } from "./seating";

/** A request crosses in a frame or two, so its streak lingers for this share of the run. */
const AFTERGLOW = 0.03;
const DOOR_SHARE = 0.22;
const STREAKS_MAX = 70;
const PLACES_SHOWN_MAX = 40;
const WORKERS_SHOWN_MAX = 24;

interface Flight {
  trip: Trip;
  tone: Tone;
  /** The client's place in the crowd. */
  seat: number;
}

export class Picture {
  readonly #report: HerdReport;
  readonly #seated: SampledClient[];
  readonly #flights: Flight[];
  readonly #endUs: number;
  readonly #afterglowUs: number;
  #seating: { key: string; value: Seating } | undefined;

  constructor(report: HerdReport, endUs: number) {
    const { sample, steady } = report.detail;
    // A stream sits in order of arrival. A burst sits by outcome, so that it ends as a bar chart.
    const rank = (client: SampledClient): number =>
      steady ? client.entersUs : isServed(client) ? client.leavesUs : 2 * endUs - client.leavesUs;
    this.#report = report;
    this.#seated = [...sample].sort((a, b) => rank(a) - rank(b));
    this.#flights = this.#seated
      .flatMap(({ trips }, seat) =>
        trips.map((trip, nth) => ({ trip, seat, tone: attemptTone(nth) })),
      )
      .sort((a, b) => a.trip.arrivesUs - b.trip.arrivesUs);
    this.#endUs = endUs;
    this.#afterglowUs = endUs * AFTERGLOW * (steady ? 0.4 : 1);
  }

  draw(pen: Pen, size: Size, us: number): void {
    const layout = layOut(size);
    const seating = this.#seatingFor(pen, layout.crowd);
    drawNetwork(pen, layout);
    pen.box(...layout.crowd, "well");
    this.#drawServer(pen, layout, us);
    seating.draw(pen, (seat) => lookOf(this.#seated[seat] as SampledClient, us));
    if (us < this.#endUs) this.#drawFlights(pen, layout, seating.grid, us);
    this.#drawGuard(pen, layout, us);
  }

  clientAt(x: number, y: number, size: Size): SampledClient | undefined {
    const { at, cell } = gridIn(layOut(size).crowd, this.#seated.length);
    const near = ([atX, atY]: Point): boolean =>
      Math.max(Math.abs(atX - x), Math.abs(atY - y)) <= cell / 2;
    return this.#seated.find((_, seat) => near(at(seat)));
  }

  #seatingFor(pen: Pen, box: Box): Seating {
    const key = `${box} ${theme.value} ${pen.context.getTransform().a}`;
    if (this.#seating?.key !== key)
      this.#seating = { key, value: new Seating(pen, box, this.#seated.length) };
    return this.#seating.value;
  }

  #drawFlights(pen: Pen, { door, crowd }: Layout, seats: Grid, us: number): void {
    const lit = this.#flights.filter(
      ({ trip }) => trip.sentUs < us && us < trip.arrivesUs + this.#afterglowUs,
    );
    // Thinned by seat, so that a streak does not flicker from one frame to the next.
    const every = 2 ** Math.max(0, Math.floor(Math.log2(lit.length / STREAKS_MAX) + 0.5));
    const gap = door[0] - crowd[0] - crowd[2];
    for (const { trip, tone, seat } of lit) {
      if (seat % every !== 0) continue;
      const scatter = (trip.sentUs % 97) / 97 - 0.5;
      const from: Point = [door[0] - gap, seats.at(seat)[1] + scatter * seats.cell];
      const to: Point = [door[0], door[1] + (from[1] - door[1]) * DOOR_SHARE];
      const along = (share: number): Point => [
        from[0] + gap * share,
        from[1] + (to[1] - from[1]) * share,
      ];
      const glow = Math.min(1, 1 - (us - trip.arrivesUs) / this.#afterglowUs);
      const head = along(Math.min(1, (us - trip.sentUs) / (trip.arrivesUs - trip.sentUs)));
      pen.context.globalAlpha = 0.5 * glow;
      pen.line(...along((1 - glow) ** 2), ...head, tone, 1.5);
      pen.context.globalAlpha = 1;
      if (us < trip.arrivesUs) {
        pen.mark(tone, ...head, 3.5);
      } else if (trip.handling === "refused") {
        const thrown = Math.sqrt(1 - glow) * (0.45 + ((trip.arrivesUs % 89) / 89) * 0.5);
        const y = to[1] + scatter * thrown * crowd[3] * 0.8;
        pen.mark("fault", to[0] - 5 - thrown * (gap - 10), y, 4.5, Math.min(1, 2 * glow));
      }
    }
  }

  #drawServer(pen: Pen, { server, queue, workers }: Layout, us: number): void {
    const { detail } = this.#report;
    const down = detail.outageUs[0] <= us && us < detail.outageUs[1] && us < this.#endUs;
    pen.box(...server, "well", down ? "fault" : "edge");
    const status = down ? text().outages[detail.outage] : text().server;
    pen.text(status, centre(server)[0], 9, { bold: true, colour: down ? "fault-ink" : "soft" });

    const arrived = this.#flights.filter(
      ({ trip }) => trip.handling !== "refused" && trip.arrivesUs <= us,
    );
    const rooms: [Box, "queued" | "busy", number, number, (trip: Trip) => boolean][] = [
      [queue, "queued", detail.places, PLACES_SHOWN_MAX, (trip) => us < trip.startsUs],
      [
        workers,
        "busy",
        detail.workers,
        WORKERS_SHOWN_MAX,
        (trip) => trip.startsUs <= us && us < trip.endsUs,
      ],
    ];
    for (const [box, metric, room, shownMax, holds] of rooms) {
      const held = arrived.filter(({ trip }) => holds(trip));
      const count = detail.stride === 1 ? held.length : (figureAt(this.#report, metric, us) ?? 0);
      const shown = Math.min(room, shownMax);
      const filled = Math.ceil((count / room) * shown);
      // Of a sampled crowd, the count is everyone's and the colours are the sample's.
      const colours = held.length > 0 ? held : arrived.slice(-1);
      const { at, cell } = gridIn(box, shown, metric === "queued" ? 20 : 30);
      for (let place = 0; place < shown; place++) {
        const [x, y] = at(shown - 1 - place);
        const flight = place < filled && colours[Math.floor((place / filled) * colours.length)];
        const abandoned = flight && isFutile(flight.trip) && us >= flight.trip.heardUs;
        const side = cell * 0.88;
        pen.box(
          x - side / 2,
          y - side / 2,
          side,
          side,
          abandoned ? "muted" : "card",
          cell > 14 ? "line" : undefined,
          side / 4,
        );
        if (flight && !abandoned) pen.mark(flight.tone, x, y, cell * 0.33);
      }
      const [x, widthMax] = [centre(box)[0], box[2]];
      const tally = room > 999 ? number(count) : `${number(count)}/${number(room)}`;
      pen.text(text().rooms[metric], x, box[1] - 6, { size: 12, widthMax });
      pen.text(tally, x, box[1] + box[3] + 7, { size: 12, bold: true, colour: "ink", widthMax });
    }
  }

  #drawGuard(pen: Pen, { crowd, door }: Layout, us: number): void {
    const { guard } = this.#report.detail;
    if (guard === "none") return;
    const level = figureAt(this.#report, "guard", us) ?? 0;
    const left = crowd[0] + crowd[2];
    const shut = guard === "budget" ? level < 100 : level > 0;
    const words =
      guard === "budget"
        ? text().tokens({ count: Math.floor(level / 100) })
        : text().circuits[level];
    if (shut && guard === "breaker") pen.box(left + 3, crowd[1], 5, crowd[3], "ink", undefined, 3);
    const lines = door[0] - left > 100 ? [words ?? ""] : (words ?? "").split(/ (.*)/, 2);
    lines.forEach((line, index) => {
      const [x, y] = [(left + door[0]) / 2, lines.length > 1 ? crowd[1] + 6 + 14 * index : 9];
      pen.text(line, x, y, { bold: true, colour: shut ? "ink" : "soft", widthMax: door[0] - left });
    });
  }
}

/** A funnel: the whole crowd, and one narrow door. */
function drawNetwork(pen: Pen, { crowd: [left, top, width, height], door: [x, y] }: Layout): void {
  const [edge, mouth] = [left + width, (height * DOOR_SHARE) / 2];
  pen.context.fillStyle = pen.colour("well");
  pen.context.globalAlpha = 0.55;
  pen.context.fill(
    new Path2D(`M${edge} ${top + 8}L${x} ${y - mouth}v${2 * mouth}L${edge} ${top + height - 8}z`),
  );
  pen.context.globalAlpha = 1;
}

export function lookOf(client: SampledClient, us: number): Look {
  if (us < client.entersUs) return "expected";
  if (client.ending && us >= client.leavesUs) return isServed(client) ? "good" : "bad";
  const nth = client.trips.findLastIndex(({ sentUs }) => sentUs <= us);
  return us < (client.trips[nth]?.heardUs ?? 0) ? attemptTone(nth) : "wait";
}
