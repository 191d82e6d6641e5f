// `#/lesson` edits the draft. A plan, a link or a file is only shown, until it is copied into it.
import "./lesson.css";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { text } from "#messages/lesson";
import { useJob } from "../../platform/core/use-job";
import { download } from "../../platform/download";
import { editQuery, href, keyword, navigate, route, withChanges } from "../../platform/route";
import { BadLink, unknownValue } from "../../ui/BadLink";
import { Icon } from "../../ui/Icon";
import { ShareDialog } from "../../ui/ShareDialog";
import { AddStep } from "./AddStep";
import { addStep, edit, undoable } from "./edit";
import {
  draft,
  type Lesson,
  LIMITS,
  lessonFile,
  minuteOf,
  pack,
  type Refusal,
  readFile,
  unpack,
} from "./lesson";
import { PLAN_NAMES, plan } from "./plans";
import { startLesson } from "./running";
import { StepList } from "./StepList";
import { asStep, checked, levelOf, linkOf } from "./steps";

export function LessonScreen(): JSX.Element {
  const { query, visit } = route.value;
  const packed = query.get("data");
  if (packed !== null) return <Linked key={visit} packed={packed} />;
  const name = keyword(query, "plan");
  if (name === undefined) return <Editor key={visit} />;
  const known = PLAN_NAMES.find((one) => one === name);
  if (known) return <Preview key={visit} lesson={plan(known)} />;
  return <BadLink problem={unknownValue("plan", name, PLAN_NAMES)} screen="lesson" />;
}

function refusalText(refusal: Refusal): string {
  const number = refusal.type === "step" ? refusal.number : 0;
  return text().refusal({ cause: refusal.type, number, stepsMax: LIMITS.steps });
}

function Linked({ packed }: { packed: string }): JSX.Element {
  const { value } = useJob(packed, async () => checked(await unpack(packed)));
  if (!value) return <div aria-busy="true" />;
  if (!("type" in value)) return <Preview lesson={value} />;
  return (
    <div class="notice" role="alert">
      <h1>{text().refused}</h1>
      <p>{refusalText(value)}</p>
      <a class="button" href={href("lesson")}>
        {text().yours}
      </a>
    </div>
  );
}

function Preview({ lesson }: { lesson: Lesson }): JSX.Element {
  const copy = (): void => {
    edit(lesson, { losesWork: true });
    navigate(href("lesson"));
  };
  return (
    <div class="lesson stack">
      <h1>{lesson.title || text().lesson}</h1>
      <Actions lesson={lesson}>
        <button type="button" class="button" onClick={copy}>
          {text().copy({ replaces: draft.value.steps.length > 0 })}
        </button>
      </Actions>
      <StepList lesson={lesson} />
    </div>
  );
}

function Editor(): JSX.Element {
  const lesson = draft.value;
  const [opened, setOpened] = useState<Lesson | Refusal>();
  // A Share dialog sends its link here. It is taken off the address, or a reload would add it again.
  const [isAddRefused, setAddRefused] = useState(false);
  useLayoutEffect(() => {
    const sent = route.peek().query.get("add");
    if (sent === null) return;
    const shared = linkOf(sent);
    // A level is shared with a seed that nobody chose. In a lesson it takes the class's.
    if (levelOf(shared) && !shared.query.has("moves")) shared.query.delete("seed");
    const link = asStep(shared);
    if (link) addStep(link);
    setAddRefused(!link);
    editQuery({ add: null });
    requestAnimationFrame(() => document.querySelector(".add-step")?.scrollIntoView());
  }, []);
  if (opened && !("type" in opened)) return <Preview lesson={opened} />;

  const before = undoable.value;
  return (
    <div class="lesson stack">
      <h1>{text().yours}</h1>
      <input
        type="text"
        class="lesson-title"
        aria-label={text().title}
        placeholder={text().title}
        maxLength={LIMITS.titleChars}
        value={lesson.title}
        onInput={({ currentTarget }) => edit({ title: currentTarget.value })}
      />
      <Actions lesson={lesson}>
        <label class="button open-lesson">
          {text().openFile}
          <input
            type="file"
            class="visually-hidden"
            accept=".json"
            onChange={async ({ currentTarget: input }) => {
              const [file] = input.files ?? [];
              if (file) setOpened(checked(await readFile(file)));
              input.value = "";
            }}
          />
        </label>
      </Actions>
      {opened && <p role="alert">{`${text().refused}. ${refusalText(opened)}`}</p>}
      {lesson.steps.length > 0 ? (
        <StepList lesson={lesson} isDraft />
      ) : (
        <p class="row">
          {text().empty}
          {PLAN_NAMES.map((name) => (
            <button key={name} type="button" class="button" onClick={() => edit(plan(name))}>
              {text().plan({ minutes: minuteOf(plan(name)) })}
            </button>
          ))}
        </p>
      )}
      <AddStep isRefused={isAddRefused} onTried={setAddRefused} />
      {before && (
        <button type="button" class="button undo" onClick={() => edit(before)}>
          <Icon name="reset" />
          {text().undo}
        </button>
      )}
    </div>
  );
}

function Actions({ lesson, children }: { lesson: Lesson; children: ComponentChildren }) {
  const [shared, setShared] = useState<{ data: string | undefined }>();
  const isEmpty = lesson.steps.length === 0;
  const seed = route.value.query.get("seed");
  const save = (): void => {
    const file = lessonFile(lesson);
    download(file.name, file);
  };
  return (
    <div class="row lesson-actions">
      <button
        type="button"
        class="button primary"
        disabled={isEmpty}
        onClick={() => startLesson(lesson)}
      >
        <Icon name="play" />
        {text().present}
      </button>
      {children}
      <button type="button" class="button" disabled={isEmpty} onClick={save}>
        {text().saveFile}
      </button>
      <button
        type="button"
        class="button"
        disabled={isEmpty}
        onClick={async () => setShared({ data: await pack(lesson) })}
      >
        {text().getLink}
      </button>
      <span class="soft">
        {text().length({ count: lesson.steps.length, minutes: minuteOf(lesson) })}
      </span>
      {shared && !shared.data && <p role="alert">{text().tooLongForLink}</p>}
      {shared?.data && (
        <ShareDialog
          title={text().getLink}
          screen="lesson"
          query={withChanges("", { seed, data: shared.data })}
          onClose={() => setShared(undefined)}
        >
          <p>{text().linkHoldsNotes}</p>
        </ShareDialog>
      )}
    </div>
  );
}
