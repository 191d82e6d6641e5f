import { text } from "#messages/course";
import { text as teach } from "#messages/teach";
import type { Screen } from "../../ui/screen";
import { AtWork } from "./AtWork";
import { Checklist } from "./Checklist";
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
    reads: () => ["step", "round", "moves"],
    Component: CourseScreen,
  },
  {
    name: "at-work",
    parent: HOME,
    title: () => text().atWork.title,
    reads: () => ["chapter"],
    Component: AtWork,
  },
  { name: "checklist", parent: HOME, title: () => text().checklist, Component: Checklist },
  { name: "teach", title: () => teach().title, Component: Teach },
  ...(["worksheet", "answers"] as const).map((kind) => ({
    name: kind,
    parent: "teach",
    title: () => teach()[kind],
    Component: () => <Sheet kind={kind} />,
  })),
];
