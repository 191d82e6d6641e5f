// A sketch of each lab's question. None is a run, so none shows a count or a time.
import type { JSX } from "preact";
import { SHAPES, type Tone } from "../../ui/tones";

export function LabPicture({ lab }: { lab: string }): JSX.Element {
  return (
    <svg class="lab-picture" viewBox="0 0 320 136" aria-hidden="true">
      {PICTURES[lab]?.()}
    </svg>
  );
}

function mark(tone: Tone, x: number, y: number, size = 6): JSX.Element {
  const transform = `translate(${x} ${y})scale(${size})`;
  return <path class="solid" data-tone={tone} d={SHAPES[tone]} transform={transform} />;
}

function line(d: string, tone?: Tone, kind: "line" | "dashed" | "faint" = "line"): JSX.Element {
  return <path class={kind} data-tone={tone} d={d} />;
}

function box(x: number, y: number, width: number, height: number, tone?: Tone, r = 6): JSX.Element {
  return <rect class="box" data-tone={tone} x={x} y={y} width={width} height={height} rx={r} />;
}

function word(text: string | number, x: number, y: number, tone?: Tone): JSX.Element {
  return (
    <text data-tone={tone} x={x} y={y + 4.6}>
      {text}
    </text>
  );
}

/** An arrow that points right. */
function arrow(x: number, y: number, length: number, tone?: Tone): JSX.Element {
  return line(`M${x} ${y}h${length}m-5-4 5 4-5 4`, tone);
}

/** A message, sealed with its tone's shape. */
function envelope(tone: Tone, x: number, y: number): JSX.Element {
  return (
    <>
      {box(x - 16, y - 12, 32, 24, tone, 4)}
      {line(`M${x - 14} ${y - 10}l14 10 14-10`, tone)}
      {mark(tone, x, y + 1, 4.5)}
    </>
  );
}

function server(x: number): JSX.Element[] {
  return [33, 58, 83].flatMap((y) => [box(x, y, 44, 20), line(`M${x + 9} ${y + 10}h14m11 0h1`)]);
}

/** Requests that arrive together, piled up. The server has room for the lowest two. */
function pile(x: number, count: number, tone: Tone): JSX.Element[] {
  return Array.from({ length: count }, (_, nth) =>
    mark(nth < 2 ? "good" : tone, x, 114 - nth * 13.5 - (nth < 2 ? 0 : 5), 5.2),
  );
}

function attempts(statuses: number[], y: number): JSX.Element[] {
  return statuses.flatMap((status, attempt) => {
    const x = 20 + attempt * 96;
    const sent = attempt === 0 ? "request" : "retry";
    const tone = status === 200 ? "good" : status === 503 ? "fault" : "bad";
    return [
      arrow(x, y, 24, sent),
      mark(sent, x + 3, y, 5),
      box(x + 29, y - 15, 58, 30, tone, 15),
      mark(tone, x + 43, y, 4.5),
      word(status, x + 65, y, tone),
    ];
  });
}

const PICTURES: Record<string, () => JSX.Element> = {
  // A response is lost, the phone asks again, and the statement has two charges.
  payments: () => (
    <>
      {box(18, 24, 48, 88, "request", 9)}
      {line("M36 32h12", "request")}
      {mark("wait", 42, 68, 11)}
      {arrow(74, 43, 82, "request")}
      {mark("request", 104, 43)}
      {line("M156 68h-34", "fault", "dashed")}
      {mark("fault", 110, 68, 8)}
      {arrow(74, 93, 82, "retry")}
      {mark("retry", 104, 93)}
      {server(164)}
      {arrow(215, 68, 14)}
      {box(236, 24, 68, 88)}
      {line("M246 38h28")}
      {box(242, 78, 56, 24, "bad")}
      {[62, 90].map((y) => [mark("money", 255, y, 7), line(`M269 ${y}h20`, "money")])}
    </>
  ),
  // The same clients come back in waves, or spread out below the server's capacity.
  herd: () => (
    <>
      {box(14, 92, 128, 31)}
      {pile(32, 8, "retry")}
      {pile(62, 6, "retry")}
      {pile(122, 4, "bad")}
      {line("M40 18q22-2 22 24M70 46q48-8 52 22", "retry", "dashed")}
      {arrow(150, 107, 20)}
      {box(178, 92, 128, 31)}
      {[2, 1, 2, 1, 1, 1].map((count, nth) => pile(194 + nth * 19.4, count, "retry"))}
      {line("M228 56q-28 6-33 29M235 66l-6 19M250 66l6 19M257 56q28 6 33 29", "wait", "dashed")}
      <g transform="rotate(12 242 38)">
        {box(225, 21, 34, 34, "wait", 8)}
        {[-8, 0, 8].map((along) => mark("request", 242 + along, 38 + along, 3))}
      </g>
    </>
  ),
  // Retrying cures a 503, and never a 400.
  http: () => (
    <>
      {attempts([503, 503, 200], 42)}
      {attempts([400, 400, 400], 94)}
    </>
  ),
  // One message keeps failing and coming back, unless it may leave for the DLQ.
  queue: () => (
    <>
      {box(14, 36, 206, 40, undefined, 8)}
      {[38, 77, 116, 155].map((x) => envelope("request", x, 56))}
      {envelope("retry", 196, 56)}
      {arrow(227, 56, 20)}
      {box(254, 36, 50, 40, undefined, 8)}
      {mark("fault", 279, 56, 9)}
      {line("M279 30v-4q0-10-10-10h-63q-10 0-10 10v4m-4-5 4 5 4-5", "retry")}
      {line("M279 83v14q0 10-10 10h-40", "fault", "dashed")}
      {line("m232 103-5 4 5 4", "fault")}
      {box(156, 92, 64, 30, "fault", 8)}
      {word("DLQ", 188, 107, "fault")}
    </>
  ),
  // The provider's event comes twice, and a forger sends another.
  webhook: () => (
    <>
      <path class="box" d="M32 62a14 14 0 0 1-1-28 20 20 0 0 1 38-3 15.5 15.5 0 0 1 1 31z" />
      {line("M92 46h112q14 0 22 6l16 8", undefined, "dashed")}
      {envelope("retry", 128, 46)}
      {envelope("request", 184, 46)}
      <g data-tone="bad">
        <path class="box" d="M26 93q12-6 24 0 12-6 24 0 2 19-13 19-7 0-11-6-4 6-11 6-15 0-13-19z" />
        {line("m34 99 8 2m16 0 8-2")}
      </g>
      {line("M84 100h120q14 0 22-8l16-14", "bad", "dashed")}
      {envelope("bad", 156, 100)}
      {server(256)}
    </>
  ),
  // The card is charged, and then the shop crashes before the order and the email.
  checkout: () => (
    <>
      {box(16, 44, 72, 48, "money")}
      {line("M16 57h72M26 81h22", "money")}
      {mark("money", 73, 77, 7)}
      {line("M95 68h10")}
      <path class="box" data-tone="fault" d="m128 32-19 41h14l-4 31 22-44h-15z" />
      {line("m180 40 26 13v30l-26 13-26-13V53zm-26 13 26 13 26-13m-26 13v30", undefined, "dashed")}
      {arrow(215, 68, 18)}
      {line("M242 46h62v44h-62zl31 25 31-25", undefined, "dashed")}
    </>
  ),
};
