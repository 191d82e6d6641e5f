import { text } from "#messages/ui";
import "../ui.css";
import "./sequence.css";
import type { ReadonlySignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Fault, TraceEvent } from "#core";
import { SaveImage } from "../SaveImage";
import { useSize } from "../use-size";
import { Drawing } from "./Drawing";
import { FaultButton } from "./FaultButton";
import { type DiagramLabels, sentence } from "./labels";
import { layOut, ROW_HEIGHT } from "./layout";
import { textWidth } from "./text-width";

const EVENTS_MAX = 600;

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
  const layout = useMemo(() => layOut(events.slice(0, EVENTS_MAX), editable), [events, editable]);

  const { rows } = layout;
  const nowUs = time?.value ?? Number.POSITIVE_INFINITY;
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
        <Drawing {...{ events, labels, layout, box, culprits, textWidth, nowUs, editable }} />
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
      </section>
      <SaveImage name={name} svg={() => scroller.current?.querySelector("svg")} />
    </div>
  );
}
