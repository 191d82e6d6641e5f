// What the core says of one small run. Green is only for guarantees that its faults put at risk.

import type { ReadonlySignal } from "@preact/signals";
import type { JSX } from "preact";
import { text } from "#messages/faults";
import { text as kit } from "#messages/lab-kit";
import { clock, list, number } from "../../i18n/format";
import { Icon } from "../../ui/Icon";
import type { AnyLab, JudgedSide, LabPage } from "../page";
import { metricLabel } from "../param-text";
import { type FaultViewSpec, type FaultViewText, harmsOf } from "./spec";

export interface RunVerdictProps<L extends AnyLab> {
  page: LabPage;
  spec: FaultViewSpec<L>;
  run: JudgedSide<L>;
  time: ReadonlySignal<number>;
}

export function RunVerdict<L extends AnyLab>(props: RunVerdictProps<L>): JSX.Element {
  const { spec, run, time } = props;
  const { properties }: FaultViewText = spec.text();
  const broken = run.violations
    .map(({ property, event }) => ({
      property,
      atUs: run.trace.find(({ id }) => id === event)?.atUs ?? run.endUs,
    }))
    .filter(({ atUs }) => atUs <= time.value);
  const over = time.value >= run.endUs;
  const { held, findings } = run.verdict;
  const earned = over && held.length > 0 && findings.length === 0;
  const tone = broken.length > 0 ? "bad" : earned ? "good" : "muted";
  const pending = time.value === 0 ? text().notStarted : text().running;
  return (
    <div class="verdict" role="status" data-tone={tone}>
      {broken.map(({ property, atUs }) => (
        <p key={property} data-violation={property}>
          <Icon name="warning" /> {`${clock(atUs, run.endUs)}: ${properties[property]?.broken}`}
        </p>
      ))}
      {broken.length === 0 && (
        <p>
          {earned && <Icon name="check" />} {over ? unbroken(props) : pending}
        </p>
      )}
    </div>
  );
}

/** For a run that is over and broke no property. */
function unbroken<L extends AnyLab>(props: RunVerdictProps<L>): string {
  const { verdict, faultsStruck, unusedFaults } = props.run;
  const harm = toleratedHarm(props);
  const guarantees = list(
    verdict.held.map((property) => text().quoted({ name: kit().properties[property] })),
  );
  const held = guarantees && text().held({ count: verdict.held.length, guarantees });
  const missed = unusedFaults.length > 0 && text().neverReached({ count: unusedFaults.length });
  if (harm || held) return [harm || held, missed].filter(Boolean).join(" ");
  if (faultsStruck === 0) return text().noneStruck({ count: unusedFaults.length });
  return [text().noneAtRisk, missed].filter(Boolean).join(" ");
}

/** The harm in a run that broke no property, in words, if it did any. */
function toleratedHarm<L extends AnyLab>({
  page,
  spec,
  run,
}: RunVerdictProps<L>): string | undefined {
  const harms = harmsOf([run]).map((harm) => {
    const count = run.summary[harm];
    return `${number(count)} ${metricLabel(page, harm, count)}`;
  });
  if (harms.length === 0) return undefined;
  return spec.toleratedHarm?.(run) ?? text().harmed({ harms: list(harms) });
}
