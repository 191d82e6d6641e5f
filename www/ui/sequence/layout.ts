// Gives each event a row. Rows follow the order of events, not the clock: a 20 ms message and a
// 3 s wait would never fit one scale.
import type { TraceEvent } from "#core";

export interface Row<Fact> {
  event: TraceEvent<Fact>;
  y: number;
  /** Where a message's arrow ends. */
  arrivalY: number;
}

export const HEAD_HEIGHT = 30;
export const ROW_HEIGHT = 26;
const QUIET_STEP_HEIGHT = 10;
const ARRIVAL_HEIGHT = 7;

export function layOut<Fact>(
  events: TraceEvent<Fact>[],
  roomForSteps: boolean,
): { rows: Row<Fact>[]; height: number } {
  const rows: Row<Fact>[] = [];
  let flying: { row: Row<Fact>; arrivesUs: number }[] = [];
  let bottom = HEAD_HEIGHT + 4;

  const land = (untilUs: number): void => {
    const due = flying.filter(({ arrivesUs }) => arrivesUs <= untilUs);
    flying = flying.filter(({ arrivesUs }) => arrivesUs > untilUs);
    for (const { row } of due.sort((a, b) => a.arrivesUs - b.arrivesUs)) {
      row.arrivalY = bottom + 1;
      bottom += ARRIVAL_HEIGHT;
    }
  };

  for (const event of events) {
    land(event.atUs);
    const { shape, point } = event;
    const quiet = shape.type === "step" && !point?.fault && !roomForSteps;
    const height = quiet ? QUIET_STEP_HEIGHT : ROW_HEIGHT;
    // A message's label sits above its arrow.
    const y = shape.type === "message" ? bottom + height - 6 : bottom + height / 2;
    const row = { event, y, arrivalY: y };
    rows.push(row);
    bottom += height;
    if (shape.type === "message") flying.push({ row, arrivesUs: shape.arrivesUs });
  }
  land(Number.POSITIVE_INFINITY);
  return { rows, height: bottom + 8 };
}

/** Every instant at which something is sent, arrives or happens, in order. */
export function moments(events: TraceEvent<unknown>[]): number[] {
  const instants = events.flatMap(({ atUs, shape }) =>
    shape.type === "message" ? [atUs, shape.arrivesUs] : [atUs],
  );
  return [...new Set([0, ...instants])].sort((a, b) => a - b);
}
