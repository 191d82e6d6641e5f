// Adds a step to the draft: chosen from all that Riprova has, or pasted as a link.
import type { JSX, TargetedSubmitEvent } from "preact";
import { useMemo } from "preact/hooks";
import { catalogue } from "#core";
import { text as courseText } from "#messages/course";
import { text } from "#messages/lesson";
import { text as roomText } from "#messages/room";
import { language } from "../../i18n/language";
import { readOwnLink } from "../../platform/route";
import { CHAPTERS, FURTHER, type Level } from "../course/levels";
import { FINISH } from "../course/path";
import { ACTS } from "../room/acts";
import { addStep, isFull } from "./edit";
import { LIMITS } from "./lesson";
import { asStep, stepTitle } from "./steps";

function offered(): [group: string, links: string[]][] {
  const links = (levels: Level[]): string[] => levels.map(({ name }) => `#/course?step=${name}`);
  const runs = catalogue().flatMap((lab) =>
    lab.presets.map(({ name }) => `#/${lab.name}?preset=${name}`),
  );
  return [
    ...CHAPTERS.map(({ name, levels }): [string, string[]] => [
      courseText().chapters[name].title,
      [...links(levels), `#/at-work?chapter=${name}`],
    ]),
    [courseText().further, [...links(FURTHER), `#/course?step=${FINISH}`, "#/checklist"]],
    [roomText().title, ["#/room", ...ACTS.map((act) => `#/room?act=${act}`)]],
    [text().labRuns, runs],
  ];
}

interface AddStepProps {
  isRefused: boolean;
  onTried(isRefused: boolean): void;
}

export function AddStep({ isRefused, onTried }: AddStepProps): JSX.Element {
  const options = useMemo(
    () =>
      offered().map(([group, links]) => (
        <optgroup key={group} label={group}>
          {links.map((link) => (
            <option key={link} value={link}>
              {stepTitle(link)}
            </option>
          ))}
        </optgroup>
      )),
    [language.value],
  );
  const submit = (event: TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const field = event.currentTarget.elements[0] as HTMLInputElement;
    // The address may be another copy's, so only what follows it counts.
    const hash = /#\/.*/s.exec(field.value.trim())?.[0];
    const link = hash && asStep(readOwnLink(hash));
    onTried(!link);
    if (!link) return;
    addStep(link);
    if (field.type === "text") field.value = "";
  };
  const form = (field: JSX.Element, button: string): JSX.Element => (
    <form class="row" onSubmit={submit}>
      {field}
      <button type="submit" class="button" disabled={isFull()}>
        {button}
      </button>
    </form>
  );
  return (
    <div class="card add-step">
      {form(
        <select class="fill" aria-label={text().stepToAdd}>
          {options}
        </select>,
        text().add,
      )}
      {form(
        <input type="text" class="fill" aria-label={text().paste} placeholder={text().paste} />,
        text().addLink,
      )}
      {isRefused && <p role="alert">{text().notOurs}</p>}
      {isFull() && <p role="alert">{text().full({ stepsMax: LIMITS.steps })}</p>}
    </div>
  );
}
