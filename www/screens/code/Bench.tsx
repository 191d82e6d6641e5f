// The editor with its buttons and console, and the grade of what is in it.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Exercise, Mark } from "#core";
import { text } from "#messages/code";
import { fixed } from "../../i18n/format";
import { language } from "../../i18n/language";
import { editQuery, href, navigate } from "../../platform/route";
import { CopyField } from "../../ui/CopyField";
import { Dialog } from "../../ui/Dialog";
import { Icon, IconButton } from "../../ui/Icon";
import { sharedAddress } from "../../ui/share";
import { assignment } from "../homework/assignment";
import { Checks } from "./Checks";
import { CodeEditor } from "./CodeEditor";
import { draftOf, replacing, undoing } from "./drafts";
import { checkText } from "./exercises";
import { faultyLine } from "./explanation";
import { CODE_CHARS_MAX } from "./limit";
import { isListing, listing } from "./listings";
import { type Outcome, useGrading } from "./use-grading";

export const LINK_VERSION = "1";

interface BenchProps {
  exercise: Exercise;
  /** Code that came with the link. It is edited in the link, and leaves the draft alone. */
  linked: string | undefined;
  onGraded?(outcome: Outcome): void;
  onSolution?(): void;
}

export function Bench({ exercise, linked, onGraded, onSolution }: BenchProps): JSX.Element {
  const { name } = exercise;
  const starter = listing(name, "starter", language.value);
  const draft = draftOf(name);
  const own = draft.value.code ?? starter;
  const code = linked ?? own;

  const [sharing, setSharing] = useState(false);
  const [chosen, setChosen] = useState<string>();
  const { busy, outcome, run } = useGrading(name, ({ marks, code: graded }) => {
    const failed = marks.find(({ flaw }) => flaw);
    // With nothing left to fix, a crowd that runs the learner's code is the thing to see.
    const crowd = marks.find(({ evidence }) => evidence && evidence.type !== "waits");
    setChosen((failed ?? crowd ?? marks.at(-1))?.check);
    const earned = marks.length > 0 && !failed && linked === undefined && !isListing(name, graded);
    if (earned) draft.value = { ...draft.value, passed: true };
    onGraded?.({ marks, code: graded });
  });
  const mark = outcome?.marks.find(({ check }) => check === chosen);
  const stale = outcome !== undefined && outcome.code !== code;

  const replace = (next: string): void => {
    draft.value = replacing(draft.value, own, next);
  };
  const edit = (next: string): void => {
    if (linked === undefined) draft.value = { ...draft.value, code: next };
    else editQuery({ code: next });
  };
  const undo = (): void => {
    draft.value = undoing(draft.value, isListing(name, own) ? undefined : own);
  };
  const home = href("code", `exercise=${name}`);
  const adopt = (): void => {
    replace(code);
    navigate(home);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run(code);
  };

  return (
    <>
      <section class="code-bench card stack" aria-label={text().yourCode} onKeyDown={onKeyDown}>
        <div class="row">
          <button
            type="button"
            class="button primary"
            title={text().runKeys}
            onClick={() => run(code)}
          >
            <Icon name="play" />
            {text().run}
          </button>
          <span class="fill" />
          {linked === undefined && (
            <>
              {draft.value.replaced.length > 0 && <Small label={text().undo} onClick={undo} />}
              <Small label={text().reset} onClick={() => replace(starter)} />
              {!assignment.value && (
                <Small
                  label={text().solution}
                  onClick={() => {
                    onSolution?.();
                    replace(listing(name, "solution", language.value));
                  }}
                />
              )}
            </>
          )}
          <IconButton
            variant="small"
            icon="share"
            label={text().share}
            onClick={() => setSharing(true)}
          />
        </div>
        {linked !== undefined && (
          <div class="code-linked row">
            <p>{text().linked}</p>
            <Small label={text().backToDraft} onClick={() => navigate(home)} />
            <Small label={text().adopt} onClick={adopt} />
          </div>
        )}
        <CodeEditor
          code={code}
          label={text().editor}
          faultyLine={mark && !stale ? faultyLine(mark) : undefined}
          onChange={edit}
        />
        <Console exercise={name} mark={mark} />
      </section>
      <Checks
        exercise={exercise}
        outcome={outcome}
        busy={busy}
        stale={stale}
        shown={mark}
        onChoose={setChosen}
      />
      {sharing && <ShareCode exercise={name} code={code} onClose={() => setSharing(false)} />}
    </>
  );
}

function Small({ label, onClick }: { label: string; onClick(): void }): JSX.Element {
  return (
    <button type="button" class="button small" onClick={onClick}>
      {label}
    </button>
  );
}

function Console({ exercise, mark }: { exercise: string; mark: Mark | undefined }): JSX.Element {
  const heading = mark
    ? `${text().console} · ${checkText(exercise, mark.check).name}`
    : text().console;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section class="code-console scroll" tabIndex={0} aria-label={text().console}>
      <h2>{heading}</h2>
      {!mark?.console.length && <p class="soft">{mark ? text().noOutput : text().outputHere}</p>}
      <ol>
        {mark?.console.map(({ atUs, level, text: line }, index) => (
          <li
            key={index}
            data-tone={level === "error" ? "bad" : level === "warn" ? "retry" : undefined}
          >
            <time>{fixed(atUs / 1e6, 3)} s</time> {line}
          </li>
        ))}
      </ol>
    </section>
  );
}

function ShareCode({
  exercise,
  code,
  onClose,
}: {
  exercise: string;
  code: string;
  onClose(): void;
}): JSX.Element {
  const query = new URLSearchParams({ v: LINK_VERSION, exercise, code });
  return (
    <Dialog title={text().share} onClose={onClose}>
      {code.length > CODE_CHARS_MAX ? (
        <p>{text().mishaps["too-long"]({ limit: CODE_CHARS_MAX })}</p>
      ) : (
        <CopyField label={text().shareNote} value={sharedAddress("code", query)} />
      )}
    </Dialog>
  );
}
