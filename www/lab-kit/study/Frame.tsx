// What every study shares: progress, caption, its own controls and the export.

import { text } from "#messages/study";
import { metricLabel } from "../param-text";
import "./study.css";
import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";
import type { Job } from "../../platform/core/use-job";
import { download } from "../../platform/download";
import { editQuery } from "../../platform/route";
import { Icon } from "../../ui/Icon";
import { ProblemText } from "../../ui/ProblemText";
import { Prose } from "../../ui/Prose";
import { Field } from "../controls/Control";
import { ControlBar } from "../controls/ControlBar";
import type { Session } from "../page";
import { Caption, Results } from "../SideBySide";
import { toCsv } from "./csv";
import type { Findings, Goals } from "./study";

interface FrameProps<T extends Findings> {
  session: Session;
  job: Job<T>;
  /** Refusals of what the link says to this view. */
  errors?: unknown[];
  runs: string;
  /** The view's own, before the number of seeds. */
  controls: ComponentChildren;
  /** The lab's, if not the preset's. */
  params?: string[];
  caption(findings: T): string;
  children(findings: T): ComponentChildren;
}

export function Frame<T extends Findings>(props: FrameProps<T>): JSX.Element {
  const { session, job, runs, controls, params } = props;
  const error = props.errors?.find(Boolean) ?? job.error;
  const findings = error === undefined ? job.value : undefined;
  // Old results stay under a veil, but a sentence about them would pass for the new answer.
  const current = job.fresh ? findings : undefined;
  const save = (): void =>
    findings &&
    download(`riprova-${session.lab.name}.csv`, new Blob([toCsv(findings)], { type: "text/csv" }));
  return (
    <>
      <Results job={{ ...job, error }}>{findings && props.children(findings)}</Results>
      <Caption>
        {current && <Prose text={props.caption(current)} />}
        {current?.refused && (
          <span class="soft">
            {` ${text().leftOut} `}
            <ProblemText problem={current.refused} />
          </span>
        )}
      </Caption>
      <ControlBar session={session} {...(params && { controls: params })}>
        <div class="row study-controls">
          {controls}
          <Entry name="runs" label={text().runs} value={runs} />
          <button type="button" class="button" disabled={!job.fresh} onClick={save}>
            <Icon name="download" />
            CSV
          </button>
        </div>
      </ControlBar>
    </>
  );
}

interface PickerProps {
  /** In the link. */
  name: string;
  label: string;
  value: string;
  choices: [value: string, label: string][];
  /** Names in the link that lose their meaning when this changes. */
  resets?: Record<string, null>;
}

export function Picker({ name, label, value, choices, resets }: PickerProps): JSX.Element {
  const id = useId();
  return (
    <div class="control">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={value}
        onChange={(event) => editQuery({ ...resets, [name]: event.currentTarget.value })}
      >
        {choices.map(([choice, words]) => (
          <option key={choice} value={choice}>
            {words}
          </option>
        ))}
      </select>
    </div>
  );
}

export function MetricPicker({
  session,
  goals,
  value,
}: {
  session: Session;
  goals: Goals;
  value: string;
}): JSX.Element {
  const choices = Object.keys(goals).map((name): [string, string] => [
    name,
    metricLabel(session.page, name),
  ]);
  return <Picker name="metric" label={text().metric} value={value} choices={choices} />;
}

/** The core judges what is typed, and its refusal takes the place of the results. */
export function Entry({ name, label, value }: Omit<PickerProps, "choices">): JSX.Element {
  const id = useId();
  return (
    <div class="control">
      <label for={id}>{label}</label>
      <Field id={id} shown={value} set={(typed) => void editQuery({ [name]: typed })} />
    </div>
  );
}
