// A short queue. The learner spoils one of its messages, sets its limit, or predicts its end.
import type { JSX } from "preact";
import type { Report } from "#core";
import { Moves } from "../controls/Moves";
import { Conveyor } from "./Conveyor";
import type { SceneProps } from "./scene";
import { useClock } from "./use-clock";

const PLAY_MS = 7_000;

export function Scene(props: SceneProps): JSX.Element {
  const { attempt, turn } = props;
  const { time, finished } = useClock(props, PLAY_MS);
  const spoils = attempt.round.controls?.poison !== undefined;
  const spoil = (order: number): void => attempt.play([String(order)]);
  return (
    <>
      <Conveyor
        attempt={attempt}
        report={turn.reports[0] as Report}
        time={time}
        onPick={spoils ? spoil : undefined}
      />
      {!spoils && <Moves attempt={attempt} turn={turn} isShown={finished.value} />}
    </>
  );
}
