import { labScreen } from "../lab-kit/LabScreen";
import { LAB_PAGES } from "../labs";
import { codeScreen } from "../screens/code/CodeScreen";
import { COURSE_SCREENS } from "../screens/course/screens";
import { liveScreen } from "../screens/live/LiveScreen";
import type { Screen } from "../ui/screen";

// biome-ignore format: one line a screen
export const SCREENS: Screen[] = [
  ...COURSE_SCREENS,
  ...LAB_PAGES.map((page) => labScreen(page, LAB_PAGES)),
  codeScreen,
  liveScreen,
];

export function screenNamed(name: string): Screen | undefined {
  return SCREENS.find((screen) => screen.name === name);
}
