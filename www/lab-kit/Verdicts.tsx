// Each side's verdict in words: every harm beside its own cause, with the fix that the core tried.

import "./verdicts.css";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Counterexample, Finding } from "#core";
import { text } from "#messages/lab-kit";
import { hrefOf } from "../platform/route";
import { Icon } from "../ui/Icon";
import { Prose } from "../ui/Prose";
import { type AnyLab, type JudgedRuns, type JudgedSide, type Session, SIDES } from "./page";
import { paramText, valueText } from "./param-text";
import { paramNamed, setParams } from "./session";

export interface VerdictWords<L extends AnyLab> {
  /** As `Prose`: "[bad:3 orders charged twice]", and a cause that follows it after a colon. */
  text(): {
    harms: Record<L["harm"], (values: { count: number }) => string>;
    causes: Record<L["cause"], string>;
  };
  /**
   * What else the run's figures show, as `Prose`: the guarantee that held and what tested it, or
   * that nothing did. A side without findings must have one.
   */
  remark(run: JudgedSide<L>): string | undefined;
}

interface VerdictsProps<L extends AnyLab> {
  session: Session;
  words: VerdictWords<L>;
  runs: JudgedRuns<L>;
}

export function Verdicts<L extends AnyLab>({ runs, ...rest }: VerdictsProps<L>): JSX.Element {
  const rows = SIDES.map((side) => runs[side].verdict).map(
    ({ findings, weaknesses }) => findings.length + weaknesses.length,
  );
  return (
    <div class="verdicts" data-dense={Math.max(...rows) > 1 || undefined}>
      {SIDES.map((side) => (
        <SideVerdict key={side} run={runs[side]} {...rest} />
      ))}
    </div>
  );
}

function SideVerdict<L extends AnyLab>({
  session,
  words,
  run,
}: Omit<VerdictsProps<L>, "runs"> & { run: JudgedSide<L> }): JSX.Element {
  const section = useRef<HTMLElement>(null);
  const { harms, causes } = words.text();
  const letter = run.side.toUpperCase();
  const remark = words.remark(run);
  const apply = (fix: Finding["fix"]): void => {
    setParams(session, fix, run.side);
    // The button is about to go, and the keyboard would be left nowhere.
    section.current?.focus({ preventScroll: true });
  };

  return (
    <section
      ref={section}
      data-verdict={run.side}
      aria-label={text().verdictOf({ letter })}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
      tabIndex={0}
    >
      <span class="side-letter">{letter}</span>
      <ul>
        {run.verdict.findings.map(({ harm, count, cause, fix }) => (
          <li key={harm + cause} data-harm={harm} data-cause={cause} data-count={count}>
            <Prose
              text={text().finding({
                harm: harms[harm as L["harm"]]({ count }),
                cause: causes[cause as L["cause"]],
              })}
            />{" "}
            <FixButton session={session} fix={fix} letter={letter} onClick={() => apply(fix)} />
          </li>
        ))}
        {remark && (
          <li>
            <Prose text={remark} />
          </li>
        )}
        {run.verdict.weaknesses.map((weakness) => (
          <Weakness
            key={weakness.property}
            weakness={weakness}
            harmed={run.verdict.findings.length > 0}
          />
        ))}
      </ul>
    </section>
  );
}

interface FixButtonProps {
  session: Session;
  fix: Finding["fix"];
  letter: string;
  onClick(): void;
}

function FixButton({ session, fix, letter, onClick }: FixButtonProps): JSX.Element | null {
  const { lab, page } = session;
  const settings = Object.entries(fix)
    .map(([name, value]) =>
      text().setting({
        label: paramText(page, name).label,
        value: valueText(page, paramNamed(lab, name), value),
      }),
    )
    .join("; ");
  if (!settings) return null;
  return (
    <button
      type="button"
      class="remedy"
      data-fix
      aria-label={text().fixSide({ letter, settings })}
      onClick={onClick}
    >
      <b>{text().fix}</b> {settings}
    </button>
  );
}

interface WeaknessProps {
  weakness: Counterexample;
  /** Then nothing may be said to have held: the run may never have got far enough to test it. */
  harmed: boolean;
}

/** A mistake that this run did not show, and a way to the faults that do. */
function Weakness({ weakness: { property, faults, link }, harmed }: WeaknessProps): JSX.Element {
  const say = harmed ? text().furtherWeakness : text().weakness;
  return (
    <li data-weakness={property}>
      <span data-tone="bad" class="warning">
        <Icon name="warning" />
      </span>{" "}
      {say({ faults: faults.length, property: text().properties[property] })}{" "}
      <a class="remedy" href={hrefOf(link)}>
        {text().showMe}
      </a>
    </li>
  );
}
