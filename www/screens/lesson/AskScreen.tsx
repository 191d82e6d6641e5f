// `#/ask` makes a question of a lab run. Its link is the question's own, so a reload loses nothing.
import "./lesson.css";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { text } from "#messages/lesson";
import { sliderStops } from "../../lab-kit/controls/stops";
import { type Runs, type Session, SIDES, type SideName } from "../../lab-kit/page";
import { metricLabel, paramText, valueText } from "../../lab-kit/param-text";
import { runSide, useRuns } from "../../lab-kit/runs";
import { Results } from "../../lab-kit/SideBySide";
import { differs, paramNamed } from "../../lab-kit/session";
import { useJob } from "../../platform/core/use-job";
import { writeLink } from "../../platform/link";
import { type Changes, editQuery, href, navigate, route, withChanges } from "../../platform/route";
import { BadLink } from "../../ui/BadLink";
import { CopyField } from "../../ui/CopyField";
import { Failure } from "../../ui/Failure";
import { Icon } from "../../ui/Icon";
import { sharedAddress } from "../../ui/share";
import { addStep, editStep, isFull } from "./edit";
import { draft } from "./lesson";
import { suggestLimits } from "./limits";
import {
  type LabRun,
  OPTIONS_MAX,
  readQuestion,
  readRun,
  variable,
  WORDING_CHARS_MAX,
} from "./question";
import { labOf, linkOf, stepTitle } from "./steps";

const KINDS = ["comparison", "estimate", "goal"] as const;
type Kind = (typeof KINDS)[number];

export function AskScreen(): JSX.Element {
  const run = readRun(route.value.query);
  return "type" in run ? <BadLink problem={run} screen="lesson" /> : <Running run={run} />;
}

function Running({ run }: { run: LabRun }): JSX.Element {
  const job = useRuns(run.session, runSide);
  return (
    <Results job={job}>{job.fresh && job.value && <Form run={run} runs={job.value} />}</Results>
  );
}

/** The values that a setting's control offers, with the run's own among them. */
function valuesOf({ lab, link }: Session, name: string, side: SideName): (string | number)[] {
  const { kind } = paramNamed(lab, name);
  if (kind.type !== "number") return kind.type === "choice" ? kind.choices : [];
  return [...new Set([...sliderStops(kind), Number(link[side].settings[name])])].sort(
    (a, b) => a - b,
  );
}

/** The names in a question's link that follow from these choices. */
function suggestion(session: Session, runs: Runs, { kind, figure, side, vary }: Choices): Changes {
  const changes = { figure, side, limits: null, goal: null, vary: null, values: null };
  if (kind === "comparison") return { ...changes, side: null };
  const scale = Math.max(...SIDES.map((one) => runs[one].summary[figure] ?? 0));
  if (kind === "goal") {
    const all = valuesOf(session, vary, side);
    const spread = all.filter((_, index) => index % Math.ceil(all.length / OPTIONS_MAX) === 0);
    return { ...changes, vary, goal: `min ${scale}`, values: spread.join(" ") };
  }
  // Nobody would choose "250 served" of 200 clients.
  const counts = session.lab.params
    .filter(({ kind }) => kind.type === "number" && kind.unit === "count")
    .map(({ name }) => Number(runs[side].settings[name]));
  const ceiling = Math.min(...counts.filter((count) => count >= Math.max(scale, OPTIONS_MAX)));
  const limits = suggestLimits(runs[side].summary[figure] ?? 0, scale, ceiling);
  return { ...changes, limits: limits.join(" ") };
}

interface Choices {
  kind: Kind;
  figure: string;
  side: SideName;
  vary: string;
}

function Form({ run: { session, picture }, runs }: { run: LabRun; runs: Runs }): JSX.Element {
  const { page, lab, link } = session;
  const { query } = route.value;
  const kind: Kind = query.has("goal") ? "goal" : query.has("limits") ? "estimate" : "comparison";
  const shown = picture.figures(runs.a, runs);
  // Ranges and goals are for counts. A time or a sum of money can only be compared.
  const figuresFor = (one: Kind): string[] =>
    shown.filter(({ format }) => one === "comparison" || !format).map(({ metric }) => metric);
  const settings = variable(session);
  const chosen: Choices = {
    kind,
    figure: query.get("figure") ?? "",
    side: query.get("side") === "b" ? "b" : "a",
    vary:
      [query.get("vary"), ...settings.filter((name) => differs(session, name)), ...settings].find(
        (name) => name && settings.includes(name),
      ) ?? "",
  };
  const choose = (changes: Partial<Choices>): void => {
    const next = { ...chosen, ...changes };
    const figures = figuresFor(next.kind);
    const figure = figures.includes(next.figure) ? next.figure : (figures[0] ?? "");
    editQuery(suggestion(session, runs, { ...next, figure }));
  };
  useLayoutEffect(() => {
    if (!chosen.figure) choose({});
  }, [chosen.figure]);

  /** Sets one of the words, apart by spaces, that a name in the link holds. */
  const part = (name: string, index: number) => {
    const words = query.get(name)?.split(" ") ?? [];
    const set = (word: string): void =>
      editQuery({ [name]: Object.assign(words, { [index]: word }).join(" ") });
    return { value: words[index] ?? "", set };
  };
  const slots = (count: number): number[] => [...Array(count).keys()];
  const { ask } = text();
  return (
    <div class="lesson ask">
      <h1>{text().makeQuestion}</h1>
      <div class="card stack">
        <p class="soft">{`${stepTitle(`#/${query.get("run")?.replace(/^#?\/?/, "")}`)} · seed ${link.seed}`}</p>
        <label>
          {ask.wording}
          <textarea
            maxLength={WORDING_CHARS_MAX}
            value={query.get("ask") ?? ""}
            onInput={({ currentTarget }) => editQuery({ ask: currentTarget.value })}
          />
        </label>
        <Pick
          label={ask.kind}
          value={kind}
          all={KINDS.filter((one) => figuresFor(one).length > 0)}
          word={(one) => ask.kinds[one]}
          set={(kind) => choose({ kind })}
        />
        <div class="row">
          <Pick
            label={ask.figure}
            value={chosen.figure}
            all={figuresFor(kind)}
            word={(name) => metricLabel(page, name)}
            set={(figure) => choose({ figure })}
          />
          {kind !== "comparison" && (
            <Pick
              label={ask.side}
              value={chosen.side}
              all={SIDES}
              word={(side) => side.toUpperCase()}
              set={(side) => choose({ side })}
            />
          )}
        </div>
        {kind === "estimate" && (
          <div class="row">
            {slots(OPTIONS_MAX - 1).map((index) => (
              <Count key={index} label={ask.limit({ nth: index + 2 })} {...part("limits", index)} />
            ))}
          </div>
        )}
        {kind === "goal" && (
          <>
            <div class="row">
              <Pick
                label={ask.goal}
                all={["min", "max"]}
                word={(bound) => ask.bound({ bound })}
                {...part("goal", 0)}
              />
              <Count label={metricLabel(page, chosen.figure)} {...part("goal", 1)} />
            </div>
            <Pick
              label={ask.vary}
              value={chosen.vary}
              all={settings}
              word={(name) => paramText(page, name).label}
              set={(vary) => choose({ vary })}
            />
            <div class="row">
              {slots(OPTIONS_MAX).map((index) => (
                <Pick
                  key={index}
                  label={ask.option({ nth: index + 1 })}
                  all={["", ...valuesOf(session, chosen.vary, chosen.side)]}
                  word={(value) =>
                    value === "" ? "–" : valueText(page, paramNamed(lab, chosen.vary), value)
                  }
                  {...part("values", index)}
                />
              ))}
            </div>
          </>
        )}
      </div>
      <Outcome session={session} />
    </div>
  );
}

/** The question as the class will get it, with the core's answer marked. */
function Outcome({ session: { lab, link } }: { session: Session }): JSX.Element {
  const { query } = route.value;
  // Every value is written out, so that the question outlives a change of the lab's defaults.
  const tab = linkOf(query.get("run") ?? "").query;
  const pinned = withChanges(link.share, { view: tab.get("view"), small: tab.get("small") });
  const asked = withChanges(query, {
    run: `${lab.name}?${pinned}`,
    step: null,
    seed: null,
    lang: null,
    embed: null,
  });
  const question = readQuestion(asked);
  const isValid = "wording" in question;
  const job = useJob(isValid ? String(withChanges(asked, { ask: null })) : null, (options) =>
    isValid ? question.answer(options) : Promise.resolve([]),
  );
  if (!isValid)
    return (
      <p class="card" role="alert">
        {text().ask.incomplete}
      </p>
    );
  if (job.error !== undefined && !job.busy) return <Failure error={job.error} />;

  const right = job.fresh ? job.value : undefined;
  const isFair = right !== undefined && right.length > 0 && right.length < question.options.length;
  const index = Number(query.get("step")) - 1;
  const old = linkOf(draft.value.steps[index]?.link ?? "");
  const replaces = old.screen === "question" || labOf(old) !== undefined;
  const keep = (): void => {
    const step = writeLink({ screen: "question", query: asked });
    if (replaces) editStep(index, { link: step });
    else addStep(step);
    navigate(href("lesson"));
  };
  return (
    <div class="card stack" aria-busy={job.busy}>
      <h2>{question.wording}</h2>
      {question.task !== question.wording && <p class="soft">{question.task}</p>}
      <ul aria-live="polite">
        {question.options.map(({ name, label }) => (
          <li key={name} data-option={name} data-answer={right?.includes(name) || undefined}>
            {label}
            {right?.includes(name) && (
              <span class="badge" data-tone="good">
                <Icon name="check" />
                {text().ask.right}
              </span>
            )}
          </li>
        ))}
      </ul>
      {right && !isFair && <p role="alert">{text().ask.unfair({ count: right.length })}</p>}
      <div class="row">
        <button
          type="button"
          class="button primary"
          disabled={!isFair || (!replaces && isFull())}
          onClick={keep}
        >
          {text().ask.keep({ replaces })}
        </button>
        <a class="button" href={href("question", asked)}>
          {text().ask.tryIt}
        </a>
      </div>
      {isFair && <CopyField label={text().ask.link} value={sharedAddress("question", asked)} />}
    </div>
  );
}

interface PickProps<T> {
  label: string;
  value: string;
  all: readonly T[];
  word(value: T): string;
  set(value: `${T & (string | number)}`): void;
}

function Pick<T extends string | number>({
  label,
  value,
  all,
  word,
  set,
}: PickProps<T>): JSX.Element {
  return (
    <label>
      {label}
      <select value={value} onChange={({ currentTarget }) => set(currentTarget.value as never)}>
        {all.map((one) => (
          <option key={one} value={one}>
            {word(one)}
          </option>
        ))}
      </select>
    </label>
  );
}

function Count({ label, value, set }: Omit<PickProps<string>, "all" | "word">): JSX.Element {
  return (
    <label>
      {label}
      <input
        type="number"
        min={0}
        value={value}
        onInput={({ currentTarget }) => set(currentTarget.value)}
      />
    </label>
  );
}
