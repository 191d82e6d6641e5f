import type { ComponentType } from "preact";
import { labScreen } from "../lab-kit/LabScreen";
import { LAB_PAGES } from "../labs";
import { codeScreen } from "../screens/code/CodeScreen";
import { COURSE_SCREENS } from "../screens/course/screens";
import { liveScreen } from "../screens/live/LiveScreen";

export interface Screen {
  /** What follows `#/`. */
  name: string;
  title: () => string;
  /** A screen with a parent is reached from there, and has no place of its own in the header. */
  parent?: string | undefined;
  /** Rendered inside `<main>`, a flex column that on a wide window is exactly the height left. */
  Component: ComponentType;
}

// biome-ignore format: one line a screen
export const SCREENS: Screen[] = [
  ...COURSE_SCREENS,
  ...LAB_PAGES.map((page) => labScreen(page, LAB_PAGES)),
  codeScreen,
  liveScreen,
];
