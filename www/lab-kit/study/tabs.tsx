import { text } from "#messages/study";
import type { Session, Tab } from "../page";
import { CompareView } from "./CompareView";
import { SeedsView } from "./SeedsView";
import { SweepView } from "./SweepView";
import type { Goals } from "./study";

const KEYS = ["metric", "runs"];

/** The three tabs that look past a single run. Any lab with a `backoff` can list them. */
export function studyViews(goals: (session: Session) => Goals): Tab[] {
  const tabs = [
    ["seeds", SeedsView, []],
    ["compare", CompareView, ["of"]],
    ["sweep", SweepView, ["x", "from", "to"]],
  ] as const;
  return tabs.map(([name, Component, keys]) => ({
    name,
    label: () => text().tabs[name],
    heading: () => text().headings[name],
    keys: [...KEYS, ...keys],
    Component: ({ session }) => <Component session={session} goals={goals(session)} />,
  }));
}
