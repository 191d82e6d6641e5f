// Small charts stacked on one time axis, veiled beyond the playhead.
import "./tracks.css";
import type { ReadonlySignal } from "@preact/signals";
import { ticks as roundValues } from "d3-array";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { compact, duration } from "../i18n/format";
import type { Plot } from "./Chart";
import { type KeyEntry, SavedKey } from "./SavedKey";
import { SaveImage } from "./SaveImage";
import { linear } from "./scale";
import { SHAPES, type Tone } from "./tones";
import { type Size, useSize } from "./use-size";

type Path = (plot: Pick<Plot, "x" | "y">) => string;

export interface Layer {
  tone: Tone;
  /** For the key. */
  name?: string | undefined;
  path: Path;
}

export interface Track {
  title: string;
  /** What it shows, for readers who cannot see it. */
  description: string;
  top: number;
  /** Its height means nothing, so no number is written on it. */
  unscaled?: boolean;
  /** Later ones cover earlier ones. */
  layers: Layer[];
  rule?: { value: number; name: string };
  /** A stretch of time to set apart, such as an outage. */
  shaded?: { name: string; us: [fromUs: number, toUs: number] } | undefined;
  /** Its share of the height: 1 unless given. */
  weight?: number;
}

const LEFT = 38;
const HEADING_HEIGHT = 18;
const AXIS_HEIGHT = 16;

/** Below this width the key gets a line of its own. */
const NARROW = 470;

let ruler: CanvasRenderingContext2D | undefined;

function textWidth(words: string): number {
  if (!ruler) {
    ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
    ruler.font = `12px ${getComputedStyle(document.body).fontFamily}`;
  }
  return ruler.measureText(words).width;
}

const round = (pixels: number): number => Math.round(pixels * 10) / 10;

/** Each value holds from its instant to the next, and the last to the end. */
export function area(atUs: number[], values: number[]): Path {
  return ({ x, y }) => {
    const right = x.range[1];
    const steps = values.map(
      (value, index) => `H${round(Math.min(x(atUs[index] ?? 0), right))}V${round(y(value))}`,
    );
    return `M${x(0)} ${y(0)}${steps.join("")}H${right}V${y(0)}z`;
  };
}

export function ticks(points: [us: number, value: number][], side = 2.2): Path {
  const corner = (pixels: number): number => round(pixels - side / 2);
  return ({ x, y }) =>
    points
      .map(([us, value]) => `M${corner(x(us))} ${corner(y(value))}h${side}v${side}h-${side}z`)
      .join("");
}

interface TracksProps {
  name: string;
  tracks: Track[];
  time: ReadonlySignal<number>;
  endUs: number;
}

/** Fills its box, which must get its height from outside. */
export function Tracks({ name, tracks, time, endUs }: TracksProps): JSX.Element {
  const [box, size] = useSize<HTMLDivElement>();
  // The paths are long, and a moving slider renders several times for each new run.
  const drawing = useMemo(
    () => <Drawing name={name} tracks={tracks} time={time} endUs={endUs} {...size} />,
    [name, tracks, time, endUs, size],
  );
  return (
    <div ref={box} class="picture fill tracks">
      {drawing}
      <SaveImage name={name} svg={() => box.current?.querySelector("svg.chart")} />
    </div>
  );
}

function Drawing({ name, tracks, time, endUs, width, height }: TracksProps & Size): JSX.Element {
  const right = width - 2;
  const x = linear([0, endUs || 1], [LEFT, right]);
  const keyBelow = (track: Track): number =>
    width < NARROW && track.layers.some((layer) => layer.name) ? 14 : 0;
  const sum = (part: (track: Track) => number): number =>
    tracks.reduce((total, track) => total + part(track), 0);
  const spare = height - AXIS_HEIGHT - sum((track) => HEADING_HEIGHT + keyBelow(track));
  const unit = Math.max(0, spare) / sum(({ weight = 1 }) => weight);
  let bottom = 0;
  const placed = tracks.map((track) => {
    const [heading, top] = [bottom + 13, bottom + HEADING_HEIGHT + keyBelow(track)];
    bottom = top + unit * (track.weight ?? 1);
    return { track, heading, top, bottom };
  });
  // Everything else has its key beside its title.
  const shaded = tracks.find((track) => track.shaded)?.shaded;
  const savedKey: KeyEntry[] = shaded ? [{ name: shaded.name, mark: "band", tone: "fault" }] : [];
  const label = [name, ...tracks.map(({ title, description }) => `${title}. ${description}`)].join(
    " ",
  );

  return (
    <>
      <svg class="chart" width={width} height={height} role="img" aria-label={label}>
        {width > 0 &&
          placed.map(({ track, heading, top, bottom }) => {
            const y = linear([0, track.top || 1], [bottom, top]);
            const [from = LEFT, to = LEFT] =
              track.shaded?.us.map((us) => Math.min(x(us), right)) ?? [];
            return (
              <g key={track.title}>
                <text class="track-title" y={heading}>
                  {track.title}
                </text>
                <Key track={track} right={right} y={heading + keyBelow(track)} />
                <rect
                  class="track-well"
                  x={LEFT}
                  y={top}
                  width={right - LEFT}
                  height={bottom - top}
                />
                <rect
                  class="band"
                  data-tone="fault"
                  x={from}
                  y={top}
                  width={to - from}
                  height={bottom - top}
                />
                {track.layers.map(({ tone, path }) => (
                  <path key={tone} class="area" data-tone={tone} d={path({ x, y })} />
                ))}
                {track.rule && <path class="rule" d={`M${LEFT} ${y(track.rule.value)}H${right}`} />}
                {!track.unscaled && (
                  <text x={LEFT - 4} y={top + 9} text-anchor="end">
                    {compact(
                      track.top < 10 ? Math.round(track.top * 10) / 10 : Math.round(track.top),
                    )}
                  </text>
                )}
              </g>
            );
          })}
        {roundValues(0, endUs || 1, Math.max(2, width / 90)).map((us) => (
          <text
            key={us}
            x={x(us)}
            y={height - 2}
            text-anchor={x(us) > right - 20 ? "end" : "middle"}
          >
            {us === 0 ? "0" : duration(us)}
          </text>
        ))}
        <SavedKey entries={savedKey} top={height} />
      </svg>
      {placed.map(({ track, top, bottom }) => (
        <div
          key={track.title}
          class="track-future"
          style={{ left: `${LEFT}px`, top: `${top - 1.5}px`, height: `${bottom - top + 3}px` }}
        >
          <Veil time={time} endUs={endUs} />
        </div>
      ))}
    </>
  );
}

/** Laid out from the right, so that the title keeps the left. */
function Key({ track, right, y }: { track: Track; right: number; y: number }): JSX.Element {
  const named = track.layers.filter(({ name }) => name);
  const entries: { name?: string | undefined; tone?: Tone }[] = [
    ...(track.rule ? [track.rule] : []),
    ...named,
  ];
  let left = right + 9;
  return (
    <>
      {entries.map(({ name = "", tone }) => {
        left -= textWidth(name) + 27;
        return (
          <g key={name} data-tone={tone} transform={`translate(${left} ${y})`}>
            {tone ? (
              <path class="area" d={SHAPES[tone]} transform="translate(7 -4) scale(4)" />
            ) : (
              <path class="rule" d="M-3 -4h14" />
            )}
            <text x={15}>{name}</text>
          </g>
        );
      })}
    </>
  );
}

/** The only part that changes during playback, and it only slides. */
function Veil({ time, endUs }: Pick<TracksProps, "time" | "endUs">): JSX.Element | null {
  return time.value < endUs ? (
    <div style={{ translate: `${(100 * time.value) / endUs}%` }} />
  ) : null;
}
