import type { ComponentType } from "preact";

export interface Screen {
  /** What follows `#/`. */
  name: string;
  title: () => string;
  /** A screen with a parent is reached from there, and has no place of its own in the header. */
  parent?: string | undefined;
  /** Rendered inside `<main>`, a flex column that on a wide window is exactly the height left. */
  Component: ComponentType;
}
