import "./homework.css";
import type { JSX } from "preact";
import { text } from "#messages/homework";
import { href, route } from "../../platform/route";
import { assignment } from "./assignment";

/** On every other screen, the way back to the list of what is left. */
export function AssignmentBar(): JSX.Element | null {
  if (!assignment.value || route.value.screen === "hand-in") return null;
  return (
    <aside class="assignment-bar">
      <b>{assignment.value.title || text().homework}</b>
      <a href={href("hand-in")}>{text().backToList}</a>
    </aside>
  );
}

/** Stands in for a screen that would give the answers away. */
export function AnswersHidden(): JSX.Element {
  return (
    <div class="notice">
      <h1>{text().hidden}</h1>
      <a class="button" href={href("hand-in")}>
        {text().backToList}
      </a>
    </div>
  );
}
