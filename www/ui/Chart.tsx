import "./ui.css";
import { ticks } from "d3-array";
import type { ComponentChildren, JSX } from "preact";
import { compact } from "../i18n/format";
import { type KeyEntry, SavedKey } from "./SavedKey";
import { SaveImage } from "./SaveImage";
import { linear, type Scale } from "./scale";
import { type Size, useSize } from "./use-size";

export interface Axis {
  domain: [number, number];
  format?(value: number): string;
  /** Round values unless given. An empty list hides the axis. */
  ticks?: number[];
  title?: string;
}

export interface Plot extends Size {
  x: Scale;
  y: Scale;
}

interface ChartProps {
  /** Shown above the plot. */
  title: string;
  /** What the chart shows, for readers who cannot see it. */
  description: string;
  x: Axis;
  y: Axis;
  /** Draws the marks. With `data-tone`, the classes `area`, `band` and `curve` colour them. */
  children(plot: Plot): ComponentChildren;
  /** What the marks mean, for the saved picture. */
  savedKey?: KeyEntry[];
  marginLeft?: number;
  class?: string;
}

/** Axes, grid and a save button. Fills its box, which must get its height from outside. */
export function Chart(props: ChartProps): JSX.Element {
  const { title, description, x: xAxis, y: yAxis, children, marginLeft = 44 } = props;
  const [box, { width, height }] = useSize<HTMLDivElement>();
  const [right, bottom] = [width - 14, height - (xAxis.title ? 36 : 20)];
  const x = linear(xAxis.domain, [marginLeft, right]);
  const y = linear(yAxis.domain, [bottom, 28]);

  return (
    <div ref={box} class={`picture ${props.class ?? "fill"}`}>
      <svg
        class="chart"
        width={width}
        height={height}
        role="img"
        aria-label={`${title}. ${description}`}
      >
        <text class="chart-title" x={0} y={14}>
          {title}
        </text>
        {(yAxis.ticks ?? ticks(...yAxis.domain, Math.max(2, height / 60))).map((tick) => (
          <g key={tick} transform={`translate(0 ${y(tick)})`}>
            <line class="grid" x1={marginLeft} x2={right} />
            <text x={marginLeft - 6} dy="0.35em" text-anchor="end">
              {(yAxis.format ?? compact)(tick)}
            </text>
          </g>
        ))}
        {(xAxis.ticks ?? ticks(...xAxis.domain, Math.max(2, width / 95))).map((tick) => (
          <text
            key={tick}
            x={x(tick)}
            y={bottom + 15}
            text-anchor={x(tick) > right - 12 ? "end" : "middle"}
          >
            {(xAxis.format ?? compact)(tick)}
          </text>
        ))}
        {xAxis.title && (
          <text x={(marginLeft + right) / 2} y={height - 4} text-anchor="middle">
            {xAxis.title}
          </text>
        )}
        {width > 0 && children({ x, y, width, height })}
        <SavedKey entries={props.savedKey ?? []} top={height} />
      </svg>
      <SaveImage name={title} svg={() => box.current?.querySelector("svg.chart")} />
    </div>
  );
}
