import type { ComponentType } from "preact";
import type { Fault } from "#core";
import type { FigureSpec } from "../lab/Figures";
import type { Runs, SideRun } from "../lab/page";
import { momentTimeline, type Timeline } from "../lab/playback";
import type { SceneProps } from "../lab/Stage";
import type { Cast } from "../views/sequence/cast";
import { moments } from "../views/sequence/layout";

export interface PropertyText {
  /** "Charged at most once". */
  name: string;
  /** What has gone wrong at the event that breaks it, in one sentence. */
  broken: string;
  /** Completes "You have one fault: ". */
  goal: string;
}

export interface StoryText {
  /** The tab of the small instance: "One payment". */
  tab: string;
  properties: Record<string, PropertyText>;
  designs: Record<string, string>;
}

/** What a lab with a search space gives the fault views. */
export interface Story<Detail, Fact> {
  text: () => StoryText;
  cast: () => Cast<Fact>;
  figures: FigureSpec[];
  /** Up front, beside the transport. */
  controls: string[];
  /** A line or two under the diagram, such as the contents of a store. */
  Aside?: ComponentType<Pick<SceneProps<Detail, Fact>, "run" | "time">>;
}

export function storyTimeline({ a, b }: Runs): Timeline {
  return momentTimeline(moments([...a.trace, ...b.trace]));
}

/** A run's scripted faults, each like `lose.response.1.1`. */
export function strikesOf({ settings }: Pick<SideRun, "settings">): string[] {
  return String(settings.faults).split(",").filter(Boolean);
}

export function siteOf(strike: string): string {
  return strike.slice(strike.indexOf(".") + 1);
}

/** The `faults` setting once `site` has `fault`, or none. */
export function withFault(strikes: string[], site: string, fault: Fault | null): string {
  const others = strikes.filter((strike) => siteOf(strike) !== site);
  return [...others, ...(fault ? [`${fault}.${site}`] : [])].join(",");
}
