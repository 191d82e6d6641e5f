// Envelopes move from the queue through the consumers, and end up done, dead or lost.

import type { Place, Whereabouts } from "#core";
import { text } from "#messages/queue";
import type { FlowPicture } from "../../lab-kit/flow/Flow";
import {
  type Box,
  cells,
  drawArrow,
  drawBadge,
  drawZone,
  inset,
  type Spot,
  stateAt,
} from "../../lab-kit/flow/motion";
import { tokenPicture } from "../../lab-kit/flow/tokens";
import type { SideRun } from "../../lab-kit/page";
import { figureAt } from "../../lab-kit/runs";
import type { Pen } from "../../ui/pen";
import type { Tone } from "../../ui/tones";
import type { Size } from "../../ui/use-size";
import type { QueueLab } from "./types";

export type QueueRun = SideRun<QueueLab>;
type Zone = Exclude<Place, "unanswered">;

const HEADING = 25;
const RADIUS_MAX = 19;

function zones({ width, height }: Size): Record<Zone, Box> {
  const top = { y: 1, height: height * 0.55 };
  const bottom = { y: top.height + 37, height: height - top.height - 38 };
  const across = (from: number, to: number) => ({
    x: 1 + from * (width - 2),
    width: (to - from) * (width - 2),
  });
  return {
    ready: { ...across(0, 0.37), ...top },
    consumer: { ...across(0.42, 0.58), ...top },
    done: { ...across(0.63, 1), ...top },
    backoff: { ...across(0, 0.27), ...bottom },
    dead: { ...across(0.3, 0.7), ...bottom },
    lost: { ...across(0.75, 1), ...bottom },
  };
}

const zoneOf = ({ place }: Whereabouts): Zone => (place === "unanswered" ? "backoff" : place);

function toneOf({ place, processed, receives, failing }: Whereabouts): Tone {
  if (place === "lost" || processed > 1) return "bad";
  if (place === "dead") return "fault";
  if (place === "done") return "good";
  return failing || receives > 1 ? "retry" : "request";
}

export function queuePicture(run: QueueRun): FlowPicture {
  const { settings } = run;
  const { messages, rounds } = run.detail;
  const { consumers } = settings;
  const ordered = settings.ordered === "on";
  const desks = (box: Box): ((index: number) => Spot) => {
    const room = inset(box, HEADING, 3);
    const columns = consumers > 3 ? 2 : 1;
    const rows = Math.ceil(consumers / columns);
    const radius = Math.min(room.width / columns / 2, room.height / rows / 2, 30);
    return (index) => ({
      x: room.x + (((index % columns) + 0.5) * room.width) / columns,
      y: room.y + ((Math.floor(index / columns) + 0.5) * room.height) / rows,
      radius: radius - 2,
    });
  };

  return tokenPicture({
    histories: messages.map(({ history }) => history),
    zoneOf,
    toneOf,
    drawToken: drawEnvelope,
    entrance: 0.275,
    // In an ordered queue, a message that comes back returns to the head.
    goesFirst: ({ place, receives }) => ordered && place === "ready" && receives > 0,

    arrange(zone, states, size) {
      const box = zones(size)[zone];
      if (zone === "consumer") return states.map(({ consumer }) => desks(box)(consumer - 1));
      const room = zone === "ready" || zone === "done" ? messages.length : states.length;
      const cell = cells(inset(box, HEADING), room, RADIUS_MAX, zone === "ready" ? "line" : "pile");
      return states.map((_, place) => cell(place));
    },

    drawScenery(pen, size, states, us) {
      const { ready, consumer, done, backoff, dead, lost } = zones(size);
      const any = (place: Place): boolean => states.some((state) => state.place === place);
      const inQueue = (state: Whereabouts): boolean =>
        !["done", "dead", "lost"].includes(state.place);
      const blocked =
        ordered &&
        states.some((state) => state.failing && inQueue(state)) &&
        states.some((state) => state.place === "ready" && !state.failing);
      const words = text().zones;

      drawZone(
        pen,
        ready,
        blocked ? words.blocked : ordered ? words.ordered : words.ready,
        blocked ? "bad" : undefined,
      );
      drawZone(pen, consumer, words.consumer);
      drawZone(pen, done, words.done);
      drawZone(pen, backoff, words.backoff);
      drawZone(pen, lost, words.lost, any("lost") ? "bad" : undefined);
      if (settings.dlq === "on")
        drawZone(
          pen,
          dead,
          any("dead") ? words.alarm : words.dead,
          any("dead") ? "fault" : undefined,
        );
      else
        pen.text(words.noDlq, dead.x + dead.width / 2, dead.y + dead.height / 2, {
          size: 14,
          widthMax: dead.width,
        });
      for (let index = 0; index < consumers; index++) {
        const { x, y, radius } = desks(consumer)(index);
        pen.box(x - radius, y - radius, 2 * radius, 2 * radius, "card", "line");
      }

      const [middle, floor, gutter] = [ready.height / 2, ready.height + 5, ready.height + 19];
      const [centre, landing] = [consumer.x + consumer.width / 2, dead.y - 4];
      const between = (from: Box, to: Box, y: number): number[] => [
        from.x + from.width + 3,
        y,
        to.x - 3,
        y,
      ];
      drawArrow(pen, between(ready, consumer, middle));
      drawArrow(pen, between(consumer, done, middle));
      drawArrow(
        pen,
        [
          centre,
          floor,
          centre,
          gutter - 4,
          backoff.width * 0.75,
          gutter - 4,
          backoff.width * 0.75,
          landing,
        ],
        "retry",
      );
      drawArrow(pen, [backoff.width * 0.3, landing, backoff.width * 0.3, floor], "retry");
      if (settings.dlq === "on")
        drawArrow(pen, [centre + 10, floor, centre + 10, landing], "fault");
      if (settings.dlq === "drop")
        drawArrow(
          pen,
          [
            centre + 10,
            floor,
            centre + 10,
            gutter - 4,
            lost.x + 20,
            gutter - 4,
            lost.x + 20,
            landing,
          ],
          "bad",
        );
      if (figureAt(run, "expired", us))
        drawArrow(pen, between(dead, lost, dead.y + dead.height / 2), "bad");
      if (blocked)
        pen.box(
          ready.x + ready.width - 3,
          HEADING,
          7,
          ready.height - HEADING - 8,
          "bad",
          undefined,
          3,
        );

      const round = stateAt(rounds, us);
      if (round) {
        const style = {
          colour: "ink",
          bold: true,
          align: "right",
          widthMax: size.width - centre - 24,
        } as const;
        pen.text(
          text().moves[round.action],
          size.width - 2,
          gutter + (settings.dlq === "drop" ? 8 : 0),
          style,
        );
      }
    },
  });
}

function drawEnvelope(pen: Pen, spot: Spot, state: Whereabouts): void {
  const { x, y, radius } = spot;
  const tone = toneOf(state);
  const [half, rise] = [radius * 0.88, radius * 0.66];
  pen.box(x - half, y - rise, 2 * half, 2 * rise, tone, undefined, radius * 0.16);
  for (const side of [-1, 1])
    pen.line(x + side * (half - 1.5), y - rise + 1.5, x, y + rise * 0.1, "card", 1.2);
  // The seal has the tone's shape, for whoever cannot tell the colours apart.
  const seal = radius * 0.4;
  pen.box(x - seal, y + rise * 0.15 - seal, 2 * seal, 2 * seal, "card", undefined, seal);
  pen.mark(tone, x, y + rise * 0.15, seal * 0.62);
  if (state.processed > 1) drawBadge(pen, spot, `×${state.processed}`);
  else if (tone === "retry" || tone === "fault") drawBadge(pen, spot, String(state.receives));
}
