// What the learner has written, and how far it has got.
import type { Signal } from "@preact/signals";
import { stored } from "../../platform/storage";

const REPLACED_MAX = 20;

export interface Draft {
  /** Absent until the first edit, so that the starter follows the page's language. */
  code?: string | undefined;
  /** What Reset and Solution took away, latest last. It is saved so that Undo survives a reload. */
  replaced: string[];
  passed: boolean;
}

const isText = (value: unknown): value is string => typeof value === "string";

function read(value: unknown): Draft {
  const { code, replaced, passed } = Object(value);
  return {
    code: isText(code) ? code : undefined,
    replaced: Array.isArray(replaced) ? replaced.filter(isText) : [],
    passed: passed === true,
  };
}

function open(exercise: string): Signal<Draft> {
  return stored(`code.${exercise}`, 1, read, ({ code }) =>
    code === undefined
      ? undefined
      : new File([code], `${exercise}.js`, { type: "text/javascript" }),
  );
}

const drafts = new Map<string, Signal<Draft>>();

export function draftOf(exercise: string): Signal<Draft> {
  const draft = drafts.get(exercise) ?? open(exercise);
  drafts.set(exercise, draft);
  return draft;
}

export function replacing(draft: Draft, current: string, code: string): Draft {
  if (code === current) return draft;
  const replaced = [...draft.replaced.filter((other) => other !== current), current];
  return { ...draft, code, replaced: replaced.slice(-REPLACED_MAX) };
}

/** Work done since goes to the back of the queue, so that undoing never loses anything either. */
export function undoing(draft: Draft, work: string | undefined): Draft {
  const kept = work === undefined ? [] : [work];
  return {
    ...draft,
    code: draft.replaced.at(-1),
    replaced: [...kept, ...draft.replaced.slice(0, -1)],
  };
}
