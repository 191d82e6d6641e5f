import { text } from "#messages/herd";
import "./herd.css";
import type { ReadonlySignal } from "@preact/signals";
import type { JSX } from "preact";
import { useCallback, useMemo, useState } from "preact/hooks";
import type { SampledClient } from "#core";
import { language } from "../../i18n/language";
import { Canvas } from "../../ui/Canvas";
import type { Pen } from "../../ui/pen";
import { Tracks } from "../../ui/Tracks";
import type { Size } from "../../ui/use-size";
import { ClientStory } from "./ClientStory";
import { Picture } from "./picture";
import type { HerdReport } from "./report";
import { tracks } from "./tracks";

interface HerdSceneProps {
  run: HerdReport;
  /** Every run on the screen, this one included: they share their axes. */
  runs: { a: HerdReport; b?: HerdReport };
  time: ReadonlySignal<number>;
  endUs: number;
}

/** The animated crowd and its charts. It fills a flex column. */
export function HerdScene({ run, runs, time, endUs }: HerdSceneProps): JSX.Element {
  const [opened, open] = useState<SampledClient>();
  const picture = useMemo(() => new Picture(run, endUs), [run, endUs]);
  const draw = useCallback(
    (pen: Pen, size: Size) => picture.draw(pen, size, time.value),
    [picture, time],
  );
  const charts = useMemo(
    () => tracks(run, [runs.a, runs.b ?? runs.a]),
    [run, runs, language.value],
  );
  const { sample, stride } = run.detail;
  const crowd =
    stride > 1
      ? text().sample({ shown: sample.length, all: run.summary.clients ?? 0 })
      : text().crowd({ count: sample.length });
  const busiest = (): SampledClient =>
    sample.reduce((most, next) => (next.trips.length > most.trips.length ? next : most));

  return (
    <>
      <div class="herd-picture" data-crowded={charts.length > 2 || undefined}>
        <Canvas
          label={text().picture}
          draw={draw}
          onPick={(x, y, size) => open(picture.clientAt(x, y, size))}
        />
        <button
          type="button"
          title={text().follow}
          disabled={sample.length === 0}
          onClick={() => open(busiest())}
        >
          {crowd}
          <span class="visually-hidden">{`. ${text().follow}`}</span>
        </button>
      </div>
      <Tracks name={text().charts} tracks={charts} time={time} endUs={endUs} />
      {opened && sample.includes(opened) && (
        <ClientStory client={opened} sample={sample} onOpen={open} />
      )}
    </>
  );
}
