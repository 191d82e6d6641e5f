import { text } from "#messages/app";
import { labScreen } from "../lab-kit/LabScreen";
import { LAB_PAGES } from "../labs";
import { codeScreen } from "../screens/code/CodeScreen";
import { COURSE_SCREENS } from "../screens/course/screens";
import { HOMEWORK_SCREENS } from "../screens/homework/screens";
import { labsScreen } from "../screens/labs/LabsScreen";
import { LESSON_SCREENS } from "../screens/lesson/screens";
import { liveScreen } from "../screens/live/LiveScreen";
import { ROOM_SCREENS } from "../screens/room/screens";
import type { Screen } from "../ui/screen";

// biome-ignore format: one line a screen
export const SCREENS: Screen[] = [
  ...COURSE_SCREENS,
  ...LESSON_SCREENS,
  labsScreen,
  ...LAB_PAGES.map((page) => labScreen(page, LAB_PAGES)),
  codeScreen,
  ...HOMEWORK_SCREENS,
  ...ROOM_SCREENS,
  liveScreen,
];

/** The header's entries, each with the name of the screen that it opens. */
export const SECTIONS = [
  { name: "", label: () => text().learn },
  { name: "labs", label: () => text().labs },
  { name: "code", label: () => text().code },
  { name: "teach", label: () => text().teach },
];

export function screenNamed(name: string): Screen | undefined {
  return SCREENS.find((screen) => screen.name === name);
}

/** The header's entry that a screen belongs under. */
export function sectionOf(name: string | undefined): string | undefined {
  if (name === undefined || SECTIONS.some((section) => section.name === name)) return name;
  return sectionOf(screenNamed(name)?.parent);
}
