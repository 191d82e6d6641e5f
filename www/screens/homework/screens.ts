import { text } from "#messages/homework";
import type { Screen } from "../../ui/screen";
import { HandInScreen } from "./hand-in/HandInScreen";
import { MarksScreen } from "./marks/MarksScreen";

export const HOMEWORK_SCREENS: Screen[] = [
  {
    name: "hand-in",
    parent: "",
    title: () => text().handIn.title,
    reads: () => ["v", "title", "levels", "exercises"],
    isText: (name) => name === "title",
    Component: HandInScreen,
  },
  { name: "marks", parent: "teach", title: () => text().marks.title, Component: MarksScreen },
];
