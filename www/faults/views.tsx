import type { View } from "../lab/page";
import { BreakView } from "./BreakView";
import { PuzzleView } from "./PuzzleView";
import { StoryView } from "./StoryView";
import type { Story } from "./story";
import { text } from "./strings";

/** The three tabs that any lab with a search space gets. */
export function faultViews<Detail, Fact>(story: Story<Detail, Fact>): View[] {
  return [
    {
      name: "story",
      label: () => story.text().tab,
      heading: () => text().storyHeading,
      small: true,
      Component: ({ session }) => <StoryView session={session} story={story} />,
    },
    {
      name: "break",
      label: () => text().breakIt,
      heading: () => text().breakHeading,
      small: true,
      keys: ["k"],
      Component: ({ session }) => <BreakView session={session} story={story} />,
    },
    {
      name: "puzzle",
      label: () => text().puzzles,
      heading: () => text().puzzleHeading,
      small: true,
      standalone: true,
      keys: ["puzzle"],
      Component: ({ session }) => <PuzzleView session={session} story={story} />,
    },
  ];
}
