import { text } from "#messages/faults";
import { type AnyLab, SMALL_KEY, type Tab } from "../page";
import { BreakView } from "./BreakView";
import { PuzzleView } from "./PuzzleView";
import { StoryView } from "./StoryView";
import type { FaultViewSpec } from "./spec";

/** The three tabs that any lab with a search space gets. */
export function faultTabs<L extends AnyLab>(spec: FaultViewSpec<L>): Tab[] {
  return [
    {
      name: "story",
      label: () => spec.text().tab,
      heading: () => text().storyHeading,
      small: true,
      keys: [SMALL_KEY],
      Component: ({ session }) => <StoryView session={session} spec={spec} />,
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
