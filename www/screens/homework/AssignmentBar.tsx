import "./homework.css";
import type { JSX } from "preact";
import { text } from "#messages/homework";
import { href, route } from "../../platform/route";
import { presenting } from "../../ui/presenter";
import { assignment } from "./assignment";

const INSTRUCTOR_SCREENS = ["teach", "lesson", "marks"];

/**
 * On every other screen, the way back to the list of what is left. Instructors try their own links,
 * so where they work it says why the solutions have gone, and brings them back.
 */
export function AssignmentBar(): JSX.Element | null {
  const { screen } = route.value;
  if (!assignment.value || screen === "hand-in" || screen === "notes") return null;
  const title = assignment.value.title || text().homework;
  const isTeaching = presenting.value || INSTRUCTOR_SCREENS.includes(screen);
  const leave = (): void => {
    assignment.value = null;
  };
  return (
    <aside class="assignment-bar">
      <b>{isTeaching ? text().hiddenBy({ title }) : title}</b>
      {isTeaching ? (
        <button type="button" onClick={leave}>
          {text().handIn.leave}
        </button>
      ) : (
        <a href={href("hand-in")}>{text().backToList}</a>
      )}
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
