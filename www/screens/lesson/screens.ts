import { text } from "#messages/lesson";
import type { Screen } from "../../ui/screen";
import { AskScreen } from "./AskScreen";
import { LessonScreen } from "./LessonScreen";
import { NotesScreen } from "./NotesScreen";
import { QuestionScreen } from "./QuestionScreen";
import { QUESTION_NAMES } from "./question";

const shared = {
  parent: "teach",
  isText: (name: string) => ["ask", "run", "add", "data"].includes(name),
};

export const LESSON_SCREENS: Screen[] = [
  {
    ...shared,
    name: "lesson",
    title: () => text().lesson,
    reads: () => ["plan", "data", "add"],
    Component: LessonScreen,
  },
  {
    ...shared,
    name: "ask",
    title: () => text().makeQuestion,
    reads: () => [...QUESTION_NAMES, "step"],
    Component: AskScreen,
  },
  {
    ...shared,
    name: "question",
    title: () => text().question,
    reads: () => [...QUESTION_NAMES, "moves"],
    Component: QuestionScreen,
  },
  { ...shared, name: "notes", title: () => text().notes.title, Component: NotesScreen },
];
