// In the header while a lesson is given: its place, a way to any step, the notes and the end.
import "./lesson.css";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { text } from "#messages/lesson";
import { language } from "../../i18n/language";
import { navigate } from "../../platform/route";
import { IconButton } from "../../ui/Icon";
import { press } from "../../ui/presenter";
import { openNotes } from "./notes-window";
import { running, slideLink } from "./running";
import { stepTitle } from "./steps";

export function LessonBar(): JSX.Element | null {
  const given = running.value;
  const titles = useMemo(
    () => given?.lesson.steps.map(({ link }) => stepTitle(link)) ?? [],
    [given?.lesson, language.value],
  );
  if (!given) return null;
  return (
    <div class="lesson-bar">
      <IconButton variant="small" icon="back" label={text().notes.back} onClick={() => press(-1)} />
      <select
        aria-label={text().steps}
        value={given.index}
        onChange={({ currentTarget }) => {
          navigate(slideLink(given, currentTarget.selectedIndex));
          // Or the clicker's arrows would stay with the list.
          currentTarget.blur();
        }}
      >
        {titles.map((title, index) => (
          <option key={index} value={index}>{`${index + 1}/${titles.length} · ${title}`}</option>
        ))}
      </select>
      <IconButton
        variant="small"
        icon="next"
        label={text().notes.forward}
        onClick={() => press(1)}
      />
      <button type="button" class="button small" onClick={openNotes}>
        {text().notes.title}
      </button>
      <IconButton
        variant="small"
        icon="close"
        label={text().end}
        onClick={() => {
          running.value = undefined;
        }}
      />
    </div>
  );
}
