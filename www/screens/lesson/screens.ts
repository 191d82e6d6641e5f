import { text } from "#messages/lesson";
import type { Screen } from "../../ui/screen";
import { QuestionScreen } from "./QuestionScreen";
import { QUESTION_NAMES } from "./question";

export const LESSON_SCREENS: Screen[] = [
  {
    name: "question",
    parent: "teach",
    title: () => text().question,
    reads: () => [...QUESTION_NAMES, "moves"],
    isText: (name) => name === "ask" || name === "run",
    Component: QuestionScreen,
  },
];
