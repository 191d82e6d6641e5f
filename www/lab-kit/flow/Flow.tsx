// A picture with one token for each subject of a trace. Any token opens its story.
import { text } from "#messages/ui";
import "./flow.css";
import type { ReadonlySignal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { TraceEvent } from "#core";
import { Canvas } from "../../ui/Canvas";
import { Dialog } from "../../ui/Dialog";
import type { Pen } from "../../ui/pen";
import type { DiagramLabels } from "../../ui/sequence/labels";
import { Sequence } from "../../ui/sequence/Sequence";
import type { Size } from "../../ui/use-size";
import { evenTimeline, type Timeline } from "../playback";
import { glide, type Spot } from "./motion";

export interface FlowPicture {
  /** Where each subject belongs at an instant. */
  layout(size: Size, us: number): Spot[];
  draw(pen: Pen, size: Size, us: number, spots: Spot[]): void;
}

interface FlowProps<Fact> {
  picture: FlowPicture;
  label: string;
  /** Each subject's name and how it ends: the picture in words. */
  outcomes: string[];
  trace: TraceEvent<Fact>[];
  labels: DiagramLabels<Fact>;
  time: ReadonlySignal<number>;
  endUs: number;
}

/** The share of a run that a token takes to change place. */
const GLIDE = 0.016;
/** A longer story is a loop, and its start says it all. */
const EVENTS_SHOWN_MAX = 400;

/** It runs on a little, so that the last token comes to rest. */
export function flowTimeline(endUs: number): Timeline {
  return evenTimeline(Math.ceil(endUs * (1 + 2 * GLIDE)));
}

export function Flow<Fact>({
  picture,
  label,
  outcomes,
  trace,
  labels,
  time,
  endUs,
}: FlowProps<Fact>): JSX.Element {
  const [opened, open] = useState(0);
  const events = useMemo(
    () => trace.filter(({ subject }) => subject === opened).slice(0, EVENTS_SHOWN_MAX),
    [trace, opened],
  );
  const spots = (size: Size): Spot[] =>
    glide((us) => picture.layout(size, us), time.value, endUs * GLIDE);
  const isAt = (x: number, y: number) => (spot: Spot) =>
    Math.max(Math.abs(spot.x - x), Math.abs(spot.y - y)) < spot.radius;
  return (
    <div class="flow stack fill">
      <Canvas
        label={label}
        draw={(pen, size) => picture.draw(pen, size, time.value, spots(size))}
        onPick={(x, y, size) => open(spots(size).findIndex(isAt(x, y)) + 1)}
      />
      <form
        class="row"
        onSubmit={(event) => {
          event.preventDefault();
          open((event.currentTarget.elements[0] as HTMLSelectElement).selectedIndex + 1);
        }}
      >
        <select aria-label={text().flow.pick}>
          {outcomes.map((outcome) => (
            <option key={outcome}>{outcome}</option>
          ))}
        </select>
        <button type="submit" class="button">
          {text().flow.open}
        </button>
      </form>
      {events.length > 0 && (
        <Dialog title={outcomes[opened - 1] ?? ""} class="tall" onClose={() => open(0)}>
          <Sequence events={events} labels={labels} />
        </Dialog>
      )}
    </div>
  );
}
