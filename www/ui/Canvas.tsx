import "./ui.css";
import { effect } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { theme } from "./appearance";
import { Pen } from "./pen";
import { type Size, useSize } from "./use-size";

interface CanvasProps {
  /** What the picture shows, for readers who cannot see it. */
  label: string;
  /** Runs again whenever a signal that it reads, such as the playback time, changes. */
  draw(pen: Pen, size: Size): void;
  /** A click, in the picture's own coordinates. Offer a keyboard route to the same thing. */
  onPick?(x: number, y: number, size: Size): void;
  class?: string;
}

/** Fills its box, which must get its height from outside. */
export function Canvas({ label, draw, onPick, class: extra = "fill" }: CanvasProps): JSX.Element {
  const [box, size] = useSize<HTMLDivElement>();
  const canvas = useRef<HTMLCanvasElement>(null);

  useLayoutEffect(() => {
    const element = canvas.current;
    const context = element?.getContext("2d");
    if (!element || !context || size.width === 0) return;
    const density = (devicePixelRatio * element.getBoundingClientRect().width) / size.width;
    element.width = Math.round(size.width * density);
    element.height = Math.round(size.height * density);
    const pen = new Pen(context);
    return effect(() => {
      pen.useTheme(theme.value);
      context.setTransform(density, 0, 0, density, 0, 0);
      context.clearRect(0, 0, size.width, size.height);
      draw(pen, size);
    });
  }, [draw, size]);

  const pick = (event: MouseEvent): void => {
    const { left, top, width } = (event.currentTarget as Element).getBoundingClientRect();
    const scale = size.width / width;
    onPick?.((event.clientX - left) * scale, (event.clientY - top) * scale, size);
  };
  return (
    <div ref={box} class={`picture ${extra}`} role="img" aria-label={label}>
      <canvas ref={canvas} class={onPick && "pickable"} onClick={pick} />
    </div>
  );
}
