// What a lab gives the page. Its parameters, presets and numbers all come from the core.
import type { ComponentType } from "preact";
import type { Lab, Labs, Report, ResolvedLink, RunVerdict, TraceEvent } from "#core";
import type { Text as KitText } from "#messages/lab-kit";

export const SIDES = ["a", "b"] as const;
export type SideName = (typeof SIDES)[number];
export type Settings = Record<string, number | string>;

/** Any lab's names and data, for code that serves them all. */
export interface AnyLab {
  name: string;
  settings: Settings;
  param: string;
  preset: string;
  metric: string;
  harm: string;
  cause: string;
  property: string;
  design: string;
  detail: unknown;
  fact: unknown;
}

/** One lab's names as the core declares them, with the types of its report's detail and facts. */
export type LabOf<Name extends keyof Labs, Detail = unknown, Fact = unknown> = Labs[Name] & {
  detail: Detail;
  fact: Fact;
};

export interface ParamText {
  label: string;
  /** By the choice's name. A switch needs none. */
  choices?: Record<string, string>;
  /** What 0 means, where it means "none". */
  zero?: string;
}

export interface LabText<L extends AnyLab = AnyLab> {
  title: string;
  /** The question heads the page, so it must hold whatever the controls say. */
  presets: Record<L["preset"], { name: string; question: string }>;
  /** Adds to, or overrides, those of a retrying client in `lab-kit.json`. */
  params: Record<Exclude<L["param"], keyof KitText["params"]>, ParamText>;
  /** Read them with `metricLabel`. */
  metrics: Record<L["metric"], string | ((values: { count: number }) => string)>;
}

export interface LabPage<L extends AnyLab = AnyLab> {
  /** As in the core and in links. */
  name: L["name"];
  /** Its tabs then appear among that lab's tabs. */
  parent?: keyof Labs;
  text: () => LabText<L>;
  /** The parameters that head each side, beside any that differ. */
  headline: L["param"][];
  /** How many fit on one line, if fewer than three. */
  headlineMax?: number;
  /** The first opens unless the link has `view=`. */
  tabs: Tab[];
  /** The tabs that sit one step further in, under "More views". At most four stay outside. */
  inMenu?: string[];
}

/** `small=off` shows a link's own run, where a tab that reads this key would shrink it. */
export const SMALL_KEY = "small";

/** One tab of a lab. */
export interface Tab {
  name: string;
  label: () => string;
  /** Heads the page instead of the preset's question. */
  heading?: () => string;
  /** It ignores presets, so none is offered. */
  standalone?: boolean;
  /** It shows the lab's small instance, which has no random faults. */
  small?: boolean;
  /** Names in the link that this view reads, and checks, itself. */
  keys?: string[];
  /** Draws its runs elsewhere, as a question does. Read it with `pictureOf`. */
  picture?: object;
  Component: ComponentType<{ session: Session }>;
}

/** A lab as one link sets it up. */
export interface Session {
  lab: Lab;
  page: LabPage;
  link: ResolvedLink;
  small: boolean;
}

/** One side's finished run, with the settings that produced it. */
export interface SideRun<L extends AnyLab = AnyLab>
  extends Omit<Report, "summary" | "detail" | "trace"> {
  side: SideName;
  query: string;
  settings: L["settings"];
  summary: Record<L["metric"], number>;
  detail: L["detail"];
  trace: TraceEvent<L["fact"]>[];
}

/** The same, with what the core says of it. */
export interface JudgedSide<L extends AnyLab = AnyLab> extends SideRun<L> {
  verdict: RunVerdict;
}

export type Runs<L extends AnyLab = AnyLab> = Record<SideName, SideRun<L>>;
export type JudgedRuns<L extends AnyLab = AnyLab> = Record<SideName, JudgedSide<L>>;
