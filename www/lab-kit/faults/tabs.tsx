import { text } from "#messages/faults";
import { Sequence } from "../../ui/sequence/Sequence";
import { type AnyLab, SMALL_KEY, type Tab } from "../page";
import type { Picture } from "../SideBySide";
import { BreakView } from "./BreakView";
import { InjectedFaults } from "./InjectedFaults";
import { PuzzleView } from "./PuzzleView";
import { StoryView } from "./StoryView";
import { type FaultViewSpec, faultsOf, traceTimeline } from "./spec";

/** The three tabs that any lab with a search space gets. */
export function faultTabs<L extends AnyLab>(spec: FaultViewSpec<L>): Tab[] {
  const picture: Picture<L> = {
    figures: () => spec.figures,
    Scene: ({ run, time }) => (
      <>
        <Sequence
          events={run.trace}
          labels={spec.labels()}
          name={run.side.toUpperCase()}
          time={time}
        />
        {faultsOf(run).length > 0 && <InjectedFaults runs={[run]} labels={spec.labels()} />}
      </>
    ),
    timeline: traceTimeline,
  };
  return [
    {
      name: "story",
      label: () => spec.text().tab,
      heading: () => text().storyHeading,
      small: true,
      keys: [SMALL_KEY],
      Component: ({ session }) => <StoryView session={session} spec={spec} />,
      picture,
    },
    {
      name: "break",
      label: () => text().breakIt,
      heading: () => text().breakHeading,
      small: true,
      keys: ["k"],
      Component: ({ session }) => <BreakView session={session} spec={spec} />,
    },
    {
      name: "puzzle",
      label: () => text().puzzles,
      heading: () => text().puzzleHeading,
      small: true,
      standalone: true,
      keys: ["puzzle"],
      Component: ({ session }) => <PuzzleView session={session} spec={spec} />,
    },
  ];
}
