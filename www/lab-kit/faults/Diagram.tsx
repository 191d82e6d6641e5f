import "./faults.css";
import type { JSX } from "preact";
import type { Fault, TraceEvent } from "#core";
import { Sequence } from "../../ui/sequence/Sequence";
import type { AnyLab } from "../page";
import { RunVerdict, type RunVerdictProps } from "./RunVerdict";

interface DiagramProps<L extends AnyLab> extends RunVerdictProps<L> {
  /** The id of an event to point at. */
  hinted?: number | undefined;
  onFault?: (event: TraceEvent<L["fact"]>, fault: Fault | null) => void;
}

/** A small run as a sequence diagram, with its verdict below. */
export function Diagram<L extends AnyLab>({
  hinted,
  onFault,
  ...shown
}: DiagramProps<L>): JSX.Element {
  const { spec, run, time } = shown;
  return (
    <>
      <Sequence
        events={run.trace}
        labels={spec.labels()}
        name={run.side.toUpperCase()}
        time={time}
        culprits={run.violations.map(({ event }) => event)}
        hinted={hinted}
        onFault={onFault}
      />
      {spec.Aside && <spec.Aside run={run} time={time} />}
      <RunVerdict {...shown} />
    </>
  );
}
