import type { ComponentType } from "preact";

export interface Screen {
  /** What follows `#/`. */
  name: string;
  title: () => string;
  /** The screen that it is reached from. The header marks the nearest ancestor that it lists. */
  parent?: string | undefined;
  /** The names that it reads from a link. Any other is refused, except those in `app/links.ts`. */
  reads?(): string[];
  /** Whether a name's value is free text, whose final full stop or bracket is part of it. */
  isText?(name: string): boolean;
  /** Rendered inside `<main>`, a flex column that on a wide window is exactly the height left. */
  Component: ComponentType;
}
