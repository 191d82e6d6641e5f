import { text } from "#messages/ui";
import "../ui.css";
import "./sequence.css";
import type { ReadonlySignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Fault, TraceEvent } from "#core";
import { clock } from "../../i18n/format";
import { SaveImage } from "../SaveImage";
import { useSize } from "../use-size";
import { EventMark } from "./EventMark";
import { FaultButton } from "./FaultButton";
import { type DiagramLabels, label, sentence } from "./labels";
import { HEAD_HEIGHT, layOut, ROW_HEIGHT } from "./layout";

const CLOCK_WIDTH = 46;
const FAULT_BUTTON_WIDTH = 24;
/** In narrower lanes, the names take turns on two lines. */
const LANE_NAME_WIDTH = 74;
const EVENTS_MAX = 600;
/** In one unit, every early step of a longer run would read 0.0 min. */
const ONE_UNIT_MAX_US = 600e6;

interface SequenceProps<Fact> {
  events: TraceEvent<Fact>[];
  labels: DiagramLabels<Fact>;
  /** Tells this diagram from others on the screen. */
  name?: string;
  /** Shows only what has happened by then, and scrolls along. */
  time?: ReadonlySignal<number>;
  /** The ids of the events at which a property breaks. */
  culprits?: number[];
  /** The id of an event whose row is highlighted, and scrolled to. */
  hinted?: number | undefined;
  /** Lets the reader place a fault at an event, or lift it with `null`. */
  onFault?: ((event: TraceEvent<Fact>, fault: Fault | null) => void) | undefined;
}

/** Fills its box, which must get its height from outside, and scrolls within it. */
export function Sequence<Fact>(props: SequenceProps<Fact>): JSX.Element {
  const { events, labels, time, culprits = [], hinted, onFault } = props;
  const name = props.name ? `${text().sequence}, ${props.name}` : text().sequence;
  const [scroller, box] = useSize<HTMLDivElement>();
  const editable = onFault !== undefined;
  const { rows, height } = useMemo(
    () => layOut(events.slice(0, EVENTS_MAX), editable),
    [events, editable],
  );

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
  const frame = { laneX, left: CLOCK_WIDTH, right: width - margins + CLOCK_WIDTH - 2 };

  const nowUs = time?.value ?? Number.POSITIVE_INFINITY;
  const endUs = events.at(-1)?.atUs ?? 0;
  const stamp = (atUs: number): string => clock(atUs, endUs < ONE_UNIT_MAX_US ? endUs : atUs);
  const shown = rows.filter(({ event }) => event.atUs <= nowUs);
  // Once it is over, what went wrong matters more than the last row.
  const culprit =
    shown.length === rows.length && shown.find(({ event }) => culprits.includes(event.id));
  const eventful = shown.length < rows.length || rows.some(({ event }) => event.point?.fault);
  const focus = shown.find(({ event }) => event.id === hinted) ?? culprit;
  const focusY = focus ? focus.y : time && eventful ? (shown.at(-1)?.y ?? 0) : 0;
  useLayoutEffect(() => {
    scroller.current?.scrollTo({ top: focusY + 1.5 * ROW_HEIGHT - box.height });
  }, [focusY, box.height]);

  return (
    <div class="picture sequence fill">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section ref={scroller} class="scroll" tabIndex={0} aria-label={name}>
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
              <text
                class="lane-name"
                y={staggered ? 12 + (index % 2) * 14 : 19}
                text-anchor="middle"
              >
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
        {shown.map(
          ({ event, y }) =>
            onFault &&
            event.point?.options[0] && (
              <FaultButton
                key={event.point.site}
                point={event.point}
                name={sentence(labels, event)}
                hinted={event.id === hinted}
                top={y - (event.shape.type === "message" ? ROW_HEIGHT - 6 : ROW_HEIGHT / 2)}
                onFault={(fault) => onFault(event, fault)}
              />
            ),
        )}
        {events.length > EVENTS_MAX && (
          <p class="soft">{text().moreEvents({ count: events.length - EVENTS_MAX })}</p>
        )}
        <ol class="visually-hidden">
          {shown.map(({ event }) => (
            <li key={event.id}>{`${stamp(event.atUs)}. ${sentence(labels, event)}`}</li>
          ))}
        </ol>
      </section>
      <SaveImage name={name} svg={() => scroller.current?.querySelector("svg")} />
    </div>
  );
}

function travelled({ atUs, shape }: TraceEvent<unknown>, nowUs: number): number {
  if (shape.type !== "message" || nowUs >= shape.arrivesUs) return 1;
  // A stub of an arrow, so that a message just sent can be seen and clicked.
  return Math.max(0.12, (nowUs - atUs) / (shape.arrivesUs - atUs));
}
