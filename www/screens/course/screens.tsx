import { text } from "#messages/course";
import { text as teach } from "#messages/teach";
import type { Screen } from "../../ui/screen";
import { CourseScreen } from "./CourseScreen";
import { Home } from "./Home";
import { Sheet } from "./teach/Sheet";
import { Teach } from "./teach/Teach";

const HOME = "";

export const COURSE_SCREENS: Screen[] = [
  { name: HOME, title: () => text().course, Component: Home },
  {
    name: "course",
    parent: HOME,
    title: () => text().course,
    reads: () => ["step"],
    Component: CourseScreen,
  },
  { name: "teach", parent: HOME, title: () => teach().title, Component: Teach },
  ...(["worksheet", "answers"] as const).map((kind) => ({
    name: kind,
    parent: HOME,
    title: () => teach()[kind],
    Component: () => <Sheet kind={kind} />,
  })),
];
