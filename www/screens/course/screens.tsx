import { text } from "#messages/course";
import { text as teach } from "#messages/teach";
import { keyword, route } from "../../platform/route";
import type { Screen } from "../../ui/screen";
import { AnswersHidden } from "../homework/AssignmentBar";
import { assignment } from "../homework/assignment";
import { AtWork } from "./AtWork";
import { Checklist } from "./Checklist";
import { CourseScreen } from "./CourseScreen";
import { Home } from "./Home";
import { levelNamed } from "./levels";
import { Sheet } from "./teach/Sheet";
import { Teach } from "./teach/Teach";
import { levelWords } from "./words";

const HOME = "";

function levelTitle(): string {
  const level = levelNamed(keyword(route.value.query, "step") ?? "");
  return level ? levelWords(level).title : text().course;
}

export const COURSE_SCREENS: Screen[] = [
  { name: HOME, title: () => text().course, Component: Home },
  {
    name: "course",
    parent: HOME,
    title: levelTitle,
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
    Component: () =>
      kind === "answers" && assignment.value ? <AnswersHidden /> : <Sheet kind={kind} />,
  })),
];
