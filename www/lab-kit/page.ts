// What a lab gives the page. Its parameters, presets and numbers all come from the core.
import type { ComponentType } from "preact";
import type { Lab, Report, ResolvedLink, ResolvedSide, RunVerdict, TraceEvent } from "#core";

export const SIDES = ["a", "b"] as const;
export type SideName = (typeof SIDES)[number];
export type Settings = ResolvedSide["settings"];

export interface ParamText {
  label: string;
  /** By the choice's name. A switch needs none. */
  choices?: Record<string, string>;
  /** What 0 means, where it means "none". */
  zero?: string;
}

export interface LabText {
  title: string;
  /** The question heads the page, so it must hold whatever the controls say. */
  presets: Record<string, { name: string; question: string }>;
  /** Adds to, or overrides, those of a retrying client in `lab-kit.json`. */
  params: Record<string, ParamText>;
  /** By the names in a run's summary. Read them with `metricLabel`. */
  metrics: Record<string, string | ((values: { count: number }) => string)>;
}

export interface LabPage {
  /** As in the core and in links. */
  name: string;
  /** Its tabs then appear among that lab's tabs. */
  parent?: string;
  text: () => LabText;
  /** The parameters that head each side, beside any that differ. */
  headline: string[];
  /** How many fit on one line, if fewer than three. */
  headlineMax?: number;
  /** Whether a side's design is deliberately broken, and so must be labelled. */
  isBroken?(settings: Settings): boolean;
  /** The first opens unless the link has `view=`. */
  tabs: Tab[];
}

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
export interface SideRun<Detail = unknown, Fact = unknown>
  extends ResolvedSide,
    Omit<Report, "detail" | "trace"> {
  side: SideName;
  verdict?: RunVerdict;
  detail: Detail;
  trace: TraceEvent<Fact>[];
}

export type Runs<Detail = unknown, Fact = unknown> = Record<SideName, SideRun<Detail, Fact>>;
