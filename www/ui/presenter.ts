// Presenter mode: the whole page larger, in full screen, driven by a clicker.
import { effect, signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { navigate } from "../platform/route";
import { storedInTab } from "../platform/storage";

export type Direction = 1 | -1;

/** The page is zoomed until it has this much room. With less, a lab's lines wrap and crowd its pictures. */
const SLIDE = { width: 1261, height: 680 };

export const presenting = storedInTab("presenting", (saved) => saved === true);

function fit(): void {
  const zoom = Math.max(1, Math.min(innerWidth / SLIDE.width, innerHeight / SLIDE.height));
  document.documentElement.style.setProperty("--zoom", presenting.value ? String(zoom) : "1");
  document.documentElement.toggleAttribute("data-presenting", presenting.value);
}
effect(fit);
addEventListener("resize", fit);

/** Browsers allow this only during a gesture, so after a reload it waits for the next one. */
function fillScreen(): void {
  if (!presenting.peek() || document.fullscreenElement) return;
  // A frame may forbid full screen; the larger page and the clicker still work.
  document.documentElement.requestFullscreen?.().catch(() => {});
}
addEventListener("click", () => document.querySelector("dialog[open]") || fillScreen());

export function togglePresenting(): void {
  presenting.value = !presenting.value;
  if (presenting.value) fillScreen();
  else if (document.fullscreenElement) void document.exitFullscreen();
}

let isExitExpected = false;
// A reload ends full screen too, and many clickers have a button that sends F5.
addEventListener("beforeunload", () => {
  isExitExpected = true;
});

/** Leaves full screen until the next gesture, and goes on presenting. */
export function pauseFullScreen(): void {
  if (!document.fullscreenElement) return;
  isExitExpected = true;
  document.exitFullscreen().catch(() => {});
}

document.addEventListener("fullscreenchange", () => {
  if (document.fullscreenElement) return;
  if (!isExitExpected) presenting.value = false;
  isExitExpected = false;
});

// In full screen the browser takes Esc for itself. Outside it, as after a reload, the page must.
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !isForOthers(event) && presenting.peek()) togglePresenting();
});

/** While a lesson is given: the link beside the present screen, if there is one. */
export const playlist = signal<(direction: Direction) => string | undefined>();

/** Where a screen leads once it has no more to show: along the lesson, or else its own way. */
export function wayOn(direction: Direction, own?: string): string | undefined {
  return playlist.value ? playlist.value(direction) : own;
}

export function moveOn(direction: Direction, own?: string): void {
  const link = wayOn(direction, own);
  if (link) navigate(link);
}

const DIRECTIONS: Record<string, Direction> = {
  PageDown: 1,
  ArrowRight: 1,
  ArrowDown: 1,
  " ": 1,
  PageUp: -1,
  ArrowLeft: -1,
  ArrowUp: -1,
};

/** The key is meant for a field, a dialog or the browser. */
function isForOthers(event: KeyboardEvent): boolean {
  const { key, altKey, ctrlKey, metaKey } = event;
  const target = event.target as Element;
  const typing =
    !key?.startsWith("Page") && target.matches("input, select, textarea, [contenteditable]");
  return typing || altKey || ctrlKey || metaKey || target.closest("dialog") !== null;
}

export function directionOf(event: KeyboardEvent): Direction | undefined {
  return isForOthers(event) ? undefined : DIRECTIONS[event.key];
}

type Listeners<Result> = Set<{ current(direction: Direction): Result }>;

const listeners: Listeners<void> = new Set();
const firstListeners: Listeners<boolean> = new Set();

/** One press of the clicker. A screen that does not listen is one slide of the lesson. */
export function press(direction: Direction): void {
  if ([...firstListeners].some((listener) => listener.current(direction))) return;
  if (listeners.size === 0) moveOn(direction);
  else for (const listener of [...listeners]) listener.current(direction);
}

addEventListener("keydown", (event) => {
  const direction = presenting.peek() && directionOf(event);
  if (!direction) return;
  fillScreen();
  if (listeners.size === 0 && !playlist.peek()) return;
  event.preventDefault();
  press(direction);
});

/** While presenting, calls `move` for each press. It should `moveOn` when it has no more to show. */
export function useClicker(move: (direction: Direction) => void): void {
  useListener(listeners, move);
}

/** For what lies over a screen: `take` hears of each press first, and says whether it has used it. */
export function useFirstPress(take: (direction: Direction) => boolean): void {
  useListener(firstListeners, take);
}

function useListener<Result>(all: Listeners<Result>, move: (direction: Direction) => Result): void {
  const latest = useRef(move);
  latest.current = move;
  useLayoutEffect(() => {
    all.add(latest);
    return () => all.delete(latest);
  }, []);
}
