// One small run on each side, under the same faults, which the reader places by hand.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Fault } from "#core";
import { useRunClicker } from "../clicker";
import { ControlBar } from "../controls/ControlBar";
import { Transport } from "../controls/Transport";
import { useCue } from "../cue";
import { Figures } from "../Figures";
import type { AnyLab } from "../page";
import { type Session, SIDES } from "../page";
import { usePlayback } from "../playback";
import { judgeSide, useRuns } from "../runs";
import { headline, Side } from "../Side";
import { Caption, Results } from "../SideBySide";
import { differs, setParam } from "../session";
import { Diagram } from "./Diagram";
import { InjectedFaults } from "./InjectedFaults";
import { type FaultViewSpec, faultsOf, figuresFor, traceTimeline, withFault } from "./spec";

export interface FaultViewProps<L extends AnyLab> {
  session: Session;
  spec: FaultViewSpec<L>;
}

export function StoryView<L extends AnyLab>({ session, spec }: FaultViewProps<L>): JSX.Element {
  const job = useRuns(session, judgeSide<L>);
  const runs = job.value;
  const injectedAtUs = useRef<number | undefined>(undefined);
  const scripted = SIDES.some((side) => faultsOf(session.link[side]).length > 0);
  const cue = useCue(
    // With no fault there is nothing to watch yet, and every row should be there to click.
    (playback) => (scripted ? playback.begin() : playback.scrub(1)),
    (playback) => {
      playback.seek(injectedAtUs.current ?? Number.POSITIVE_INFINITY);
      injectedAtUs.current = undefined;
    },
  );
  const playback = usePlayback(runs, traceTimeline, cue);
  useRunClicker(job, playback);

  const place = (site: string, fault: Fault | null): void => {
    const plans = SIDES.map((side) => withFault(faultsOf(session.link[side]), site, fault));
    if (!differs(session, "faults")) setParam(session, "faults", plans[0] as string);
    else
      for (const [index, side] of SIDES.entries())
        setParam(session, "faults", plans[index] as string, side);
  };

  return (
    <>
      <Results job={job}>
        {runs && (
          <div class="sides diagrams">
            {SIDES.map((side) => (
              <Side key={side} session={session} side={side} broken={runs[side].verdict.broken}>
                <Figures
                  page={session.page}
                  figures={figuresFor(spec, [runs.a, runs.b])}
                  run={runs[side]}
                  time={playback.time}
                />
                <Diagram
                  page={session.page}
                  spec={spec}
                  run={runs[side]}
                  time={playback.time}
                  onFault={({ atUs, shape, point }, fault) => {
                    // Far enough to see the fault, and no further: the rest is for the class to guess.
                    const seenUs =
                      fault === "lose" && shape.type === "message" ? shape.arrivesUs : atUs;
                    injectedAtUs.current = fault ? seenUs : undefined;
                    place(point?.site ?? "", fault);
                  }}
                />
              </Side>
            ))}
          </div>
        )}
      </Results>
      <Caption>
        {runs && (
          <InjectedFaults
            runs={[runs.a, runs.b]}
            labels={spec.labels()}
            onLift={(site) => place(site, null)}
          />
        )}
      </Caption>
      <ControlBar session={session} controls={spec.controls} elsewhere={headline(session)}>
        <Transport playback={playback} />
      </ControlBar>
    </>
  );
}
