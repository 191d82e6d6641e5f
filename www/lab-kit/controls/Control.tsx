import { text } from "#messages/lab-kit";
import "./controls.css";
import type { JSX } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import type { Kind, Problem } from "#core";
import { language } from "../../i18n/language";
import { ProblemText } from "../../ui/ProblemText";
import type { Session, SideName } from "../page";
import { controlLabel, paramText, UNIT_SYMBOLS, valueText } from "../param-text";
import { paramNamed, setParam } from "../session";
import { sliderStops } from "./stops";

interface ControlProps {
  session: Session;
  name: string;
  /** Both, if absent. */
  side?: SideName | undefined;
  /** For a side's heading, which has no room for a slider and needs no side letter. */
  compact?: boolean;
}

/** The input that a parameter's declaration calls for. */
export function Control({ session, name, side, compact }: ControlProps): JSX.Element {
  const id = useId();
  const param = paramNamed(session.lab, name);
  const { kind } = param;
  const value = session.link[side ?? "a"].settings[name] ?? "";
  const { label, zero } = paramText(session.page, name);
  const set = (typed: string): Problem | undefined => setParam(session, name, typed, side);
  const fullLabel = controlLabel(session.page, name, side);

  return (
    <div class="control" data-param={name} data-kind={kind.type}>
      <label for={id}>
        {compact ? label : fullLabel}
        {compact && side && <span class="visually-hidden">{` (${side.toUpperCase()})`}</span>}
      </label>
      {kind.type === "choice" ? (
        <select id={id} value={value} onChange={(event) => set(event.currentTarget.value)}>
          {kind.choices.map((choice) => (
            <option key={choice} value={choice}>
              {valueText(session.page, param, choice)}
            </option>
          ))}
        </select>
      ) : (
        <Field
          id={id}
          shown={typable(kind, value)}
          suffix={
            value === 0 && zero
              ? `(${zero})`
              : kind.type === "number"
                ? UNIT_SYMBOLS[kind.unit]
                : ""
          }
          set={(typed) => set(inUnitShown(kind, typed))}
        />
      )}
      {kind.type === "number" && !compact && (
        <Slider
          stops={sliderStops(kind)}
          value={Number(value)}
          label={text().slider({ label: fullLabel })}
          spoken={valueText(session.page, param, value)}
          set={set}
        />
      )}
    </div>
  );
}

/** Without thousands separators, which could be read back as a decimal mark. */
function typable(kind: Kind, value: number | string): string {
  if (kind.type !== "number" || kind.unit !== "probability") return String(value);
  const options = { style: "percent", maximumSignificantDigits: 12 } as const;
  return Number(value).toLocaleString(language.value, options);
}

/** A field shows a probability as a percentage, so a bare number is one too. */
function inUnitShown(kind: Kind, typed: string): string {
  const isPercent = kind.type === "number" && kind.unit === "probability";
  return isPercent && /\d[.,]?\s*$/.test(typed) ? `${typed.trim()}%` : typed;
}

interface FieldProps {
  id: string;
  shown: string;
  suffix?: string;
  set(typed: string): Problem | undefined;
}

/** Keeps what was typed, with the core's reason, for as long as the core refuses it. */
export function Field({ id, shown, suffix, set }: FieldProps): JSX.Element {
  const [draft, setDraft] = useState<string>();
  const [problem, setProblem] = useState<Problem>();
  const settle = (refusal?: Problem): void => {
    setProblem(refusal);
    if (!refusal) setDraft(undefined);
  };
  useEffect(() => settle(), [shown]);
  const commit = (): void => {
    if (draft !== undefined) settle(set(draft));
  };

  return (
    <span class="field">
      <input
        id={id}
        type="text"
        autocomplete="off"
        spellcheck={false}
        value={draft ?? shown}
        style={{ "--chars": Math.max(3, shown.length) }}
        aria-invalid={problem !== undefined}
        aria-describedby={problem && `${id}-problem`}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onBlur={commit}
        onKeyDown={({ key }) => (key === "Enter" && commit()) || (key === "Escape" && settle())}
      />
      {suffix}
      {problem && (
        <span id={`${id}-problem`} class="field-problem" role="alert">
          <ProblemText problem={problem} />
        </span>
      )}
    </span>
  );
}

interface SliderProps {
  stops: number[];
  value: number;
  label: string;
  spoken: string;
  set(typed: string): void;
}

export function Slider({ stops, value, label, spoken, set }: SliderProps): JSX.Element {
  const reached = stops.findIndex((stop) => stop >= value);
  return (
    <input
      type="range"
      min={0}
      max={stops.length - 1}
      value={reached < 0 ? stops.length - 1 : reached}
      aria-label={label}
      aria-valuetext={spoken}
      onInput={(event) => set(String(stops[event.currentTarget.valueAsNumber]))}
    />
  );
}
