// An assembly line. A crash drops a checkout into the pit below; only some designs lift it out.

import type { CheckoutState } from "#core";
import { text } from "#messages/checkout";
import type { FlowPicture } from "../../lab-kit/flow/Flow";
import {
  type Box,
  cells,
  drawArrow,
  drawBadge,
  drawZone,
  inset,
  type Spot,
} from "../../lab-kit/flow/motion";
import { tokenPicture } from "../../lab-kit/flow/tokens";
import type { SideRun } from "../../lab-kit/page";
import type { Pen } from "../../ui/pen";
import type { Tone } from "../../ui/tones";
import type { Size } from "../../ui/use-size";
import type { CheckoutLab } from "./types";

type CheckoutRun = SideRun<CheckoutLab>;

const MILESTONES = ["payment", "order", "email"] as const;
/** Zones 0 to 2 are the stations, then come their pits, and then the two ends of the line. */
const [PITS, COMPLETE, TWICE] = [3, 6, 7];
const RADIUS_MAX = 21;
/** A badge would hide a smaller bag, whose colour and shape tell enough. */
const BADGED_RADIUS_MIN = 11;
const DROP = 40;

function zones({ width, height }: Size): Box[] {
  const gap = Math.min(width * 0.04, 22);
  const step = (width - 2) * 0.225;
  const stationHeight = height * 0.36;
  const station = (index: number): Box => ({
    x: 1 + index * step,
    y: 1,
    width: step - gap,
    height: stationHeight,
  });
  const pit = (index: number): Box => ({
    ...station(index),
    width: step - gap,
    y: stationHeight + DROP,
    height: height - stationHeight - DROP - 1,
  });
  const end = { x: 1 + 3 * step, width: width - 2 - 3 * step };
  const split = height * 0.64;
  return [
    ...[0, 1, 2].map(station),
    ...[0, 1, 2].map(pit),
    { ...end, y: 1, height: split },
    { ...end, y: split + 9, height: height - split - 10 },
  ];
}

const isDoubled = ({ charges, orders }: CheckoutState): boolean => charges > 1 || orders > 1;

function zoneOf(state: CheckoutState): number {
  if (state.milestone === "complete") return isDoubled(state) ? TWICE : COMPLETE;
  return MILESTONES.indexOf(state.milestone) + (state.interrupted || state.stranded ? PITS : 0);
}

function toneOf(state: CheckoutState): Tone {
  if (state.interrupted && !state.stranded) return "wait";
  if (isDoubled(state)) return "bad";
  if (state.stranded) return state.milestone === "payment" ? "muted" : "bad";
  if (state.milestone !== "complete") return "request";
  return state.emails > 1 ? "retry" : "good";
}

export function checkoutPicture({ detail: { checkouts }, settings }: CheckoutRun): FlowPicture {
  const recovers = settings.design === "outbox" && settings.recovery === "on";
  const lifts = [recovers, recovers, settings.design !== "sequential"];

  return tokenPicture({
    histories: checkouts,
    zoneOf,
    toneOf,
    drawToken: drawParcel,
    entrance: 0.25,

    arrange(zone, states, size) {
      const room = inset(zones(size)[zone] as Box, zone >= PITS && zone < COMPLETE ? 40 : 25, 4);
      const count = zone === COMPLETE ? checkouts.length : states.length;
      const cell = cells(room, count, RADIUS_MAX, zone < PITS ? "line" : "pile");
      return states.map((_, place) => cell(place));
    },

    drawScenery(pen, size, states) {
      const boxes = zones(size);
      for (const [zone, box] of boxes.entries()) {
        const harmful =
          zone > PITS && states.some((state) => zoneOf(state) === zone && toneOf(state) === "bad");
        drawZone(pen, box, text().zones[zone] ?? "", harmful ? "bad" : undefined);
      }
      for (const [index, { x, y, width, height }] of boxes.slice(0, PITS).entries()) {
        const [top, bottom] = [y + height + 5, y + height + DROP - 6];
        drawArrow(pen, [
          x + width + 2,
          height / 2,
          (boxes[index + 1 === PITS ? COMPLETE : index + 1] as Box).x - 3,
          height / 2,
        ]);
        drawArrow(pen, [x + 10, top, x + 10, bottom], "fault");
        if (!lifts[index]) continue;
        drawArrow(pen, [x + width - 10, bottom, x + width - 10, top], "good");
        if (width < 90) continue;
        const lift = index < 2 ? text().recovery : text().redelivery;
        pen.text(lift, x + width - 19, (top + bottom) / 2, {
          colour: "good-ink",
          size: 12,
          bold: true,
          align: "right",
          widthMax: width - 38,
        });
      }
    },
  });
}

/** A shopping bag, with its tone's shape on the front. */
function drawParcel(pen: Pen, spot: Spot, state: CheckoutState): void {
  const { x, y, radius } = spot;
  const tone = toneOf(state);
  const { context } = pen;
  context.beginPath();
  context.arc(x, y - radius * 0.45, radius * 0.34, Math.PI, 0);
  Object.assign(context, { strokeStyle: pen.colour(tone), lineWidth: radius * 0.13 });
  context.stroke();
  pen.box(
    x - radius * 0.74,
    y - radius * 0.45,
    radius * 1.48,
    radius * 1.3,
    tone,
    undefined,
    radius * 0.2,
  );
  if (state.charges > 0 && state.milestone !== "complete") {
    pen.text("€", x, y + radius * 0.25, { colour: "card", size: radius, bold: true });
  } else {
    pen.box(
      x - radius * 0.42,
      y - radius * 0.22,
      radius * 0.84,
      radius * 0.84,
      "card",
      undefined,
      radius,
    );
    pen.mark(tone, x, y + radius * 0.2, radius * 0.25);
  }
  if (radius < BADGED_RADIUS_MIN) return;
  if (state.charges > 1) drawBadge(pen, spot, `€×${state.charges}`);
  else if (state.orders > 1) drawBadge(pen, spot, `×${state.orders}`);
  else if (state.emails > 1) drawBadge(pen, spot, `@${state.emails}`);
}
