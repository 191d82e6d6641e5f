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
  stateAt,
} from "../../lab-kit/flow/motion";
import type { SideRun } from "../../lab-kit/page";
import type { Pen } from "../../ui/pen";
import type { Tone } from "../../ui/tones";
import type { Size } from "../../ui/use-size";
import type { CheckoutLab } from "./types";

export type CheckoutRun = SideRun<CheckoutLab>;

const MILESTONES = ["payment", "order", "email"] as const;
/** Zones 0 to 2 are the stations, then come their pits, and then the two ends of the line. */
const [PITS, COMPLETE, TWICE] = [3, 6, 7];
const RADIUS_MAX = 21;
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
  if (state.stage === "complete") return isDoubled(state) ? TWICE : COMPLETE;
  return MILESTONES.indexOf(state.stage) + (state.interrupted || state.stranded ? PITS : 0);
}

function toneOf(state: CheckoutState): Tone {
  if (state.interrupted && !state.stranded) return "wait";
  if (isDoubled(state)) return "bad";
  if (state.stranded) return state.stage === "payment" ? "muted" : "bad";
  if (state.stage !== "complete") return "request";
  return state.emails > 1 ? "retry" : "good";
}

export function checkoutPicture({ detail: { checkouts }, settings }: CheckoutRun): FlowPicture {
  const recovers = settings.design === "outbox" && settings.recovery === "on";
  const lifts = [recovers, recovers, settings.design !== "sequential"];
  const histories = checkouts.map((history) =>
    history.map((state, index) => {
      const zone = zoneOf(state);
      const arrival =
        history.findLastIndex((earlier, place) => place < index && zoneOf(earlier) !== zone) + 1;
      return { ...state, zone, sinceUs: history[arrival]?.atUs ?? 0 };
    }),
  );

  return {
    layout(size, us) {
      const present = histories.flatMap((history, index) => {
        const state = stateAt(history, us);
        return state ? [{ index, ...state }] : [];
      });
      present.sort((one, other) => one.sinceUs - other.sinceUs);
      const spots = checkouts.map((): Spot => ({ x: 0, y: size.height * 0.25, radius: 0 }));
      for (const [zone, box] of zones(size).entries()) {
        const here = present.filter((state) => state.zone === zone);
        const room = inset(box, zone >= PITS && zone < COMPLETE ? 40 : 25, 4);
        const cell = cells(
          room,
          zone === COMPLETE ? checkouts.length : here.length,
          RADIUS_MAX,
          zone < PITS ? "line" : "pile",
        );
        for (const [place, { index }] of here.entries()) spots[index] = cell(place);
      }
      return spots;
    },

    draw(pen, size, us, spots) {
      const states = histories.map((history) => stateAt(history, us));
      const boxes = zones(size);
      for (const [zone, box] of boxes.entries()) {
        const harmful =
          zone > PITS && states.some((state) => state?.zone === zone && toneOf(state) === "bad");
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
      for (const [index, state] of states.entries())
        if (state) drawParcel(pen, spots[index] as Spot, state);
    },
  };
}

/** A shopping bag, with its tone's shape on the front. */
function drawParcel(pen: Pen, spot: Spot, state: CheckoutState): void {
  const { x, y, radius } = spot;
  const tone = toneOf(state);
  if (radius < 7) {
    pen.mark(tone, x, y, Math.max(radius * 0.7, 0));
    return;
  }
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
  if (state.charges > 0 && state.stage !== "complete") {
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
  if (state.charges > 1) drawBadge(pen, spot, `€×${state.charges}`);
  else if (state.orders > 1) drawBadge(pen, spot, `×${state.orders}`);
  else if (state.emails > 1) drawBadge(pen, spot, `@${state.emails}`);
}
