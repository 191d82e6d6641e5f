import type { JSX } from "preact";
import type { TraceEvent } from "#core";
import { clock } from "../../i18n/format";
import type { Size } from "../use-size";
import { EventMark } from "./EventMark";
import { type DiagramLabels, label, sentence } from "./labels";
import { HEAD_HEIGHT, type Row } from "./layout";

const CLOCK_WIDTH = 46;
const FAULT_BUTTON_WIDTH = 24;
/** In narrower lanes, the names take turns on two lines. */
const LANE_NAME_WIDTH = 74;
/** In one unit, every early step of a longer run would read 0.0 min. */
const ONE_UNIT_MAX_US = 600e6;

interface DrawingProps<Fact> {
  events: TraceEvent<Fact>[];
  labels: DiagramLabels<Fact>;
  layout: { rows: Row<Fact>[]; height: number };
  box: Size;
  culprits: number[];
  /** Of a label, in pixels. */
  textWidth(words: string): number;
  nowUs?: number;
  /** Leaves room for the buttons that place faults. */
  editable?: boolean;
}

/** The diagram itself. It needs no browser, so the command's report draws it too. */
export function Drawing<Fact>(props: DrawingProps<Fact>): JSX.Element {
  const {
    events,
    labels,
    box,
    culprits,
    nowUs = Number.POSITIVE_INFINITY,
    editable = false,
  } = props;
  const { rows, height } = props.layout;
  const lanes = Object.keys(labels.lanes).filter((lane) =>
    rows.some(
      ({ event }) =>
        event.lane === lane || (event.shape.type === "message" && event.shape.to === lane),
    ),
  );
  const margins = CLOCK_WIDTH + (editable ? FAULT_BUTTON_WIDTH : 0);
  const laneWidth = Math.max(0, box.width - margins) / lanes.length;
  const staggered = laneWidth < LANE_NAME_WIDTH;
  const width = Math.floor(margins + laneWidth * lanes.length) || 0;
  const laneX = (lane: string): number => CLOCK_WIDTH + laneWidth * (lanes.indexOf(lane) + 0.5);
  const frame = {
    laneX,
    textWidth: props.textWidth,
    left: CLOCK_WIDTH,
    right: width - margins + CLOCK_WIDTH - 2,
  };

  const endUs = events.at(-1)?.atUs ?? 0;
  const stamp = (atUs: number): string => clock(atUs, endUs < ONE_UNIT_MAX_US ? endUs : atUs);
  const shown = rows.filter(({ event }) => event.atUs <= nowUs);
  return (
    <>
      <div
        class={staggered ? "lane-names staggered" : "lane-names"}
        style={{
          width: `${width}px`,
          paddingLeft: `${CLOCK_WIDTH}px`,
          height: `${HEAD_HEIGHT}px`,
        }}
        aria-hidden="true"
      >
        {lanes.map((lane) => (
          <span key={lane} style={{ width: `${laneWidth}px` }}>
            {labels.lanes[lane]}
          </span>
        ))}
      </div>
      <svg
        width={width}
        height={Math.max(height, box.height)}
        style={{ marginTop: `${-HEAD_HEIGHT}px` }}
        aria-hidden="true"
      >
        {lanes.map((lane, index) => (
          <g key={lane} transform={`translate(${laneX(lane)} 0)`}>
            {/* Hidden behind the names above, but part of a saved picture. */}
            <text class="lane-name" y={staggered ? 12 + (index % 2) * 14 : 19} text-anchor="middle">
              {labels.lanes[lane]}
            </text>
            <line class="lifeline" y1={HEAD_HEIGHT} y2="100%" />
          </g>
        ))}
        {shown.map((row, index) => (
          <g key={row.event.id}>
            {row.event.atUs !== shown[index - 1]?.event.atUs && (
              <text class="clock" x={0} y={row.y} dy="0.35em">
                {stamp(row.event.atUs)}
              </text>
            )}
            <EventMark
              row={row}
              label={label(labels, row.event, events)}
              frame={frame}
              travelled={travelled(row.event, nowUs)}
              culprit={culprits.includes(row.event.id)}
              nameSteps={editable}
            />
          </g>
        ))}
      </svg>
      <ol class="visually-hidden">
        {shown.map(({ event }) => (
          <li key={event.id}>{`${stamp(event.atUs)}. ${sentence(labels, event)}`}</li>
        ))}
      </ol>
    </>
  );
}

function travelled({ atUs, shape }: TraceEvent<unknown>, nowUs: number): number {
  if (shape.type !== "message" || nowUs >= shape.arrivesUs) return 1;
  // A stub of an arrow, so that a message just sent can be seen and clicked.
  return Math.max(0.12, (nowUs - atUs) / (shape.arrivesUs - atUs));
}
