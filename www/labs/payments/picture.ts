// Customers on the left, the bank's ledger on the right, and the messages and money between them.

import type { Account, PaymentFact, TraceEvent } from "#core";
import { text } from "#messages/payments";
import type { Pen } from "../../ui/pen";
import type { Tone } from "../../ui/tones";
import type { Size } from "../../ui/use-size";
import { balanceAt, isWrong, type PaymentsRun } from "./accounts";
import { labels } from "./labels";

type Point = [x: number, y: number];

const LABEL_HEIGHT = 18;
const GRID_SHARE = 0.33;
const CELL_MAX = 34;
const SERVER_WIDTH = 54;
/** A message crosses in a frame or two, so its streak lingers for this share of the run. */
const AFTERGLOW = 0.022;

interface Layout {
  cell: number;
  customer(id: number): Point;
  bank(id: number): Point;
  /** The server's left (-1) or right (1) edge, at a height of the customer's own. */
  server(id: number, edge: 1 | -1): Point;
}

export class Picture {
  readonly #customers: Account[][] = [];
  readonly #messages: TraceEvent<PaymentFact>[];
  readonly #afterglowUs: number;
  readonly #endUs: number;

  constructor(run: PaymentsRun, endUs: number) {
    for (const account of run.detail.accounts) {
      this.#customers[account.customer - 1] = [
        ...(this.#customers[account.customer - 1] ?? []),
        account,
      ];
    }
    this.#messages = run.trace.filter(({ shape }) => shape.type === "message");
    this.#afterglowUs = endUs * AFTERGLOW;
    this.#endUs = endUs;
  }

  draw(pen: Pen, size: Size, us: number): void {
    const { width, height } = size;
    const layout = this.#layOut(size);
    const [gridWidth, boxHeight] = [width * GRID_SHARE, height - LABEL_HEIGHT];
    const { customers, server, bank } = text();
    pen.box(0, LABEL_HEIGHT, gridWidth, boxHeight, "well");
    pen.box(width - gridWidth, LABEL_HEIGHT, gridWidth, boxHeight, "well");
    pen.text(customers, gridWidth / 2, 8, { bold: true });
    pen.text(server, width / 2, 8, { bold: true });
    pen.text(bank, width - gridWidth / 2, 8, { bold: true });
    drawServer(pen, size);

    this.#customers.forEach((accounts, index) => {
      drawCustomer(pen, layout, index + 1, accounts, us);
    });
    for (const message of this.#messages) {
      if (message.atUs > us) break;
      this.#drawMessage(pen, layout, size, message, us);
    }
  }

  customerAt(x: number, y: number, size: Size): number | undefined {
    const { cell, customer, bank } = this.#layOut(size);
    const near = ([atX, atY]: Point): boolean =>
      Math.max(Math.abs(atX - x), Math.abs(atY - y)) <= cell / 2;
    const index = this.#customers.findIndex(
      (_, index) => near(customer(index + 1)) || near(bank(index + 1)),
    );
    return index < 0 ? undefined : index + 1;
  }

  #layOut({ width, height }: Size): Layout {
    const count = this.#customers.length;
    const [innerWidth, innerHeight] = [width * GRID_SHARE - 8, height - LABEL_HEIGHT - 8];
    const cellWith = (columns: number): number =>
      Math.min(CELL_MAX, innerWidth / columns, innerHeight / Math.ceil(count / columns));
    let columns = 1;
    for (let tried = 2; tried <= count; tried++)
      if (cellWith(tried) > cellWith(columns)) columns = tried;
    const cell = cellWith(columns);
    const left = 4 + (innerWidth - (columns - 1) * cell) / 2;
    const top = LABEL_HEIGHT + 4 + (innerHeight - (Math.ceil(count / columns) - 1) * cell) / 2;
    const place = (id: number, offset: number): Point => [
      offset + left + ((id - 1) % columns) * cell,
      top + Math.floor((id - 1) / columns) * cell,
    ];
    return {
      cell,
      customer: (id) => place(id, 0),
      bank: (id) => place(id, width * (1 - GRID_SHARE)),
      server: (id, edge) => [
        (width + edge * serverWidth(width)) / 2,
        (place(id, 0)[1] + (height + LABEL_HEIGHT) / 2) / 2,
      ],
    };
  }

  #drawMessage(
    pen: Pen,
    layout: Layout,
    { width }: Size,
    message: TraceEvent<PaymentFact>,
    us: number,
  ): void {
    const { atUs, subject, shape, fact, point } = message;
    if (shape.type !== "message" || fact?.type === "approved") return;
    const sinceArrival = us >= this.#endUs ? 1 : (us - shape.arrivesUs) / this.#afterglowUs;
    const glow = Math.min(1, 1 - sinceArrival);
    const lost = point?.fault === "lose";
    if (glow <= 0 && !lost) return;

    const [customer, door] = [layout.customer(subject), layout.server(subject, -1)];
    let [from, to] = fact?.type === "pay" ? [customer, door] : [door, customer];
    if (fact?.type === "charge") [from, to] = [layout.server(subject, 1), layout.bank(subject)];
    if (lost) {
      // Somewhere in the gap, and in the same place on both sides, which lose the same messages.
      const scatter =
        ((subject * 37 + Number.parseInt(point.site.split(".")[2] ?? "", 10) * 53) % 100) / 100;
      const gapStart = width * GRID_SHARE + 8;
      to = [
        gapStart + (door[0] - 8 - gapStart) * scatter,
        customer[1] + (((subject * 7) % 5) - 2) * 2,
      ];
    }
    const along = Math.min(1, (us - atUs) / (shape.arrivesUs - atUs || 1));
    const head: Point = [from[0] + (to[0] - from[0]) * along, from[1] + (to[1] - from[1]) * along];
    const tone = lost ? "fault" : messageTone(message, this.#messages);

    if (glow > 0) {
      pen.context.globalAlpha = glow * 0.55;
      pen.line(...from, ...head, tone, 2);
      pen.context.globalAlpha = 1;
    }
    if (lost) pen.mark("fault", ...head, 4 + 3 * Math.max(glow, 0), 0.75);
    else pen.mark(tone, ...head, tone === "money" ? 7 : 4.5, glow);
  }
}

function messageTone(message: TraceEvent<PaymentFact>, trace: TraceEvent<PaymentFact>[]): Tone {
  return labels().describe(message.fact as PaymentFact, message, trace)[0];
}

function serverWidth(width: number): number {
  return Math.min(SERVER_WIDTH, width / 10);
}

function drawServer(pen: Pen, { width, height }: Size): void {
  const [boxWidth, rackHeight] = [serverWidth(width), (height - LABEL_HEIGHT) / 5];
  const left = (width - boxWidth) / 2;
  for (const rack of [1, 2, 3]) {
    const top = LABEL_HEIGHT + rack * rackHeight;
    pen.box(left, top + 1.5, boxWidth, rackHeight - 3, "well", "edge", 5);
    pen.line(
      left + 8,
      top + rackHeight / 2,
      left + boxWidth * 0.55,
      top + rackHeight / 2,
      "edge",
      2,
    );
    pen.box(left + boxWidth - 13, top + rackHeight / 2 - 2.5, 5, 5, "edge");
  }
}

/** What the customer believes, and beside it what the bank holds. */
function drawCustomer(pen: Pen, layout: Layout, id: number, accounts: Account[], us: number): void {
  const radius = layout.cell * 0.33;
  const balances = accounts.flatMap((account) => balanceAt(account, us) ?? []);
  const balance = balances.find(isWrong) ?? balances.at(-1);
  const [home, atBank] = [layout.customer(id), layout.bank(id)];

  if (!balance) pen.mark("muted", ...home, radius * 0.4, 0.5);
  else
    pen.mark(
      ({ waiting: "wait", confirmed: "good", refused: "muted", "gave-up": "bad" } as const)[
        balance.belief
      ],
      ...home,
      radius,
    );

  if (isWrong(balance)) pen.mark("bad", ...atBank, radius * 1.3);
  else if (balances.some(({ charges }) => charges > 0)) pen.mark("money", ...atBank, radius * 0.9);
  else pen.mark("muted", ...atBank, radius * 0.4, 0.5);
}
