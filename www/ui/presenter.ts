// Presenter mode: the whole page larger, in full screen, driven by a clicker.
import { effect, signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";

/** The page is zoomed until it has this much room, which is the least that a lab needs. */
const SLIDE = { width: 1150, height: 640 };

export const presenting = signal(false);

function fit(): void {
  const zoom = Math.max(1, Math.min(innerWidth / SLIDE.width, innerHeight / SLIDE.height));
  document.documentElement.style.setProperty("--zoom", presenting.value ? String(zoom) : "1");
  document.documentElement.toggleAttribute("data-presenting", presenting.value);
}
effect(fit);
addEventListener("resize", fit);

export function togglePresenting(): void {
  presenting.value = !presenting.value;
  // A frame may forbid full screen; the larger page and the clicker still work.
  if (presenting.value) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) void document.exitFullscreen();
}

document.addEventListener("fullscreenchange", () => {
  if (!document.fullscreenElement) presenting.value = false;
});

const DIRECTIONS: Record<string, 1 | -1> = {
  PageDown: 1,
  ArrowRight: 1,
  ArrowDown: 1,
  " ": 1,
  PageUp: -1,
  ArrowLeft: -1,
  ArrowUp: -1,
};

/** While presenting, calls `move` for each press of a clicker. */
export function useClicker(move: (direction: 1 | -1) => void): void {
  const latest = useRef(move);
  latest.current = move;
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const direction = DIRECTIONS[event.key];
      const target = event.target as Element;
      const isPageKey = event.key.startsWith("Page");
      const typing = !isPageKey && target.matches("input, select, textarea, [contenteditable]");
      if (!presenting.peek() || !direction || typing || target.closest("dialog")) return;
      event.preventDefault();
      latest.current(direction);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}
