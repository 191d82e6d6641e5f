import { text } from "#messages/faults";
import type { AnyLab } from "../page";
import "./faults.css";
import type { ReadonlySignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Fault, TraceEvent } from "#core";
import { clock } from "../../i18n/format";
import { Icon } from "../../ui/Icon";
import { Sequence } from "../../ui/sequence/Sequence";
import type { SideRun } from "../page";
import type { FaultViewSpec, FaultViewText } from "./spec";

interface DiagramProps<L extends AnyLab> {
  spec: FaultViewSpec<L>;
  run: SideRun<L>;
  time: ReadonlySignal<number>;
  onFault?: (event: TraceEvent<L["fact"]>, fault: Fault | null) => void;
}

/** A small run as a sequence diagram, with its verdict below. */
export function Diagram<L extends AnyLab>({
  spec,
  run,
  time,
  onFault,
}: DiagramProps<L>): JSX.Element {
  const culprits = run.violations.map(({ event }) => event);
  return (
    <>
      <Sequence
        events={run.trace}
        labels={spec.labels()}
        name={run.side.toUpperCase()}
        time={time}
        culprits={culprits}
        onFault={onFault}
      />
      {spec.Aside && <spec.Aside run={run} time={time} />}
      <Verdict spec={spec} run={run} time={time} />
    </>
  );
}

function Verdict<L extends AnyLab>({ spec, run, time }: DiagramProps<L>): JSX.Element {
  const broken = run.violations
    .map(({ property, event }) => ({
      property,
      atUs: run.trace.find(({ id }) => id === event)?.atUs ?? run.endUs,
    }))
    .filter(({ atUs }) => atUs <= time.value);
  const { properties }: FaultViewText = spec.text();
  const over = time.value >= run.endUs;
  const pending = time.value === 0 ? text().notStarted : text().running;
  return (
    <div
      class="verdict"
      role="status"
      data-tone={broken.length > 0 ? "bad" : over ? "good" : "muted"}
    >
      {broken.map(({ property, atUs }) => (
        <p key={property} data-violation={property}>
          <Icon name="warning" /> {`${clock(atUs, run.endUs)}: ${properties[property]?.broken}`}
        </p>
      ))}
      {broken.length === 0 && (
        <p>
          {over && <Icon name="check" />} {over ? text().holds : pending}
        </p>
      )}
    </div>
  );
}
