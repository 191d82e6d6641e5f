// A level's texts, from `content/messages/*/levels-*.json`.
import type { Level, Round } from "./levels";

export type Figures = Record<string, number>;

/** As `Prose`. Whatever in it depends on the seed comes from the figures. */
export type Said = string | ((figures: Figures) => string);

export interface RoundWords {
  goal: Said;
  setup: Said;
  hints: Record<string, Said>;
  outcomes: Record<string, Said>;
  /** For a prediction: what to say first to someone who chose this outcome wrongly. */
  wrong: Record<string, Said>;
  /** The names of moves, controls, sides and figures. */
  labels: Record<string, string>;
}

export interface LevelWords extends Partial<RoundWords> {
  title: string;
  /** What it teaches, for the recap. */
  idea: string;
  rounds?: Record<string, Partial<RoundWords>>;
}

const AREAS = import.meta.glob<() => Record<string, LevelWords>>(
  "../../i18n/generated/levels-*.ts",
  { import: "text", eager: true },
);

export function levelWords({ name }: Level): LevelWords {
  return Object.values(AREAS).find((text) => name in text())?.()[name] as LevelWords;
}

/** A round's own texts, over those that its level has for all. */
export function roundWords(level: Level, round: Round): RoundWords {
  const shared = levelWords(level);
  const own = shared.rounds?.[round.name] ?? {};
  return {
    goal: own.goal ?? shared.goal ?? "",
    setup: own.setup ?? shared.setup ?? "",
    hints: { ...shared.hints, ...own.hints },
    outcomes: { ...shared.outcomes, ...own.outcomes },
    wrong: { ...shared.wrong, ...own.wrong },
    labels: { ...shared.labels, ...own.labels },
  };
}

export function say(said: Said | undefined, figures: Figures): string {
  return typeof said === "function" ? said(figures) : (said ?? "");
}
