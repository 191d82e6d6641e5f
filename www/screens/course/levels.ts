// The course as `content/` describes it. `docs/levels.md` has the format.
import course from "../../../content/course.json";

export type Kind = "break" | "mend" | "tune" | "predict" | "write";
export type ChapterName = keyof typeof course.chapters;

/** What the core reads to referee a round. */
export interface Rules {
  game?: string;
  lab?: string;
  settings?: string;
  /** What a second side changes. */
  against?: string;
  controls?: Record<string, string[]>;
  cards?: string[];
  seeds?: number;
  goal?: string;
  outcomes?: Record<string, string>;
}

/** One goal of a level. */
export interface Round extends Rules {
  name: string;
  /** The keys of its hints, in order. */
  hints: string[];
  /** Moves that meet the goal. A prediction has none, since the run gives its answer. */
  solution?: string[];
  /** Where the controls of a Tune round stand at first. */
  start?: string[];
  /** Fixed, so that a chart does not rescale under a slider: its end in ms, and its height. */
  axes?: [number, number];
  /** A file of `content/listings`. */
  listing?: string;
  /** For Mend: the lines on offer, and the check whose run is shown when all pass. */
  lines?: Record<string, string>;
  showcase?: string;
  /** For Mend: only these checks, where no other could fail. */
  checks?: string[];
  /** For Mend: tempting arrangements, each with the check whose run shows its fault best. */
  traps?: Record<string, string>;
  /** For Write. */
  exercise?: string;
}

export interface Level {
  name: string;
  kind: Kind;
  scene: string | undefined;
  /** None off the main path. */
  chapter: ChapterName | undefined;
  /** As on the screen and on paper: `2.1`, or `+3` off the main path. */
  number: string;
  rounds: Round[];
}

/** What stands beside `rounds` holds for each of them. A level without them is its one round. */
type LevelFile = Partial<Round> & { kind: Kind; scene?: string; rounds?: Partial<Round>[] };

const FILES = import.meta.glob<LevelFile>("../../../content/levels/*.json", {
  import: "default",
  eager: true,
});

function read(name: string, number: string, chapter?: ChapterName): Level {
  const file = FILES[`../../../content/levels/${name}.json`] as LevelFile;
  const { kind, scene, rounds = [{}], ...shared } = file;
  const whole = rounds.map((round): Round => ({ name, hints: [], ...shared, ...round }));
  return { name, kind, scene, chapter, number, rounds: whole };
}

export interface Chapter {
  name: ChapterName;
  number: number;
  levels: Level[];
}

export const CHAPTERS = (Object.keys(course.chapters) as ChapterName[]).map(
  (name, index): Chapter => ({
    name,
    number: index + 1,
    levels: course.chapters[name].map((level, place) =>
      read(level, `${index + 1}.${place + 1}`, name),
    ),
  }),
);
export const MAIN_PATH = CHAPTERS.flatMap(({ levels }) => levels);
export const FURTHER = course.further.map((name, place) => read(name, `+${place + 1}`));
export const LEVELS = [...MAIN_PATH, ...FURTHER];

export function levelNamed(name: string): Level | undefined {
  return LEVELS.find((level) => level.name === name);
}
