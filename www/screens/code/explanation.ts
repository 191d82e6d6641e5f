// Why a check failed, in words.
import type { Clue, Flaw, Mark, Obstacle, Setback } from "#core";
import { text } from "#messages/verdicts";
import { duration } from "../../i18n/format";
import { type Wording, word } from "../../i18n/wording";
import { exerciseText } from "./exercises";

export interface Sentence {
  /** Ours, as `Prose`. */
  words: string;
  /** The learner's own text, which follows it and is no markup. */
  quote?: string | undefined;
}

const YEAR_US = 365 * 86_400e6;
/** A client may give up rather than wait longer. */
const LONG_HINT_US = 10e6;
/** `setTimeout` takes a longer delay for none. */
const TIMER_MAX_US = 2 ** 31 * 1e3;
const TIMER_MIN_US = 2e3;

/** The harm, and then what led to it. */
export function explanation(
  exercise: string,
  { flaw, clue }: Pick<Mark, "flaw" | "clue">,
): Sentence[] {
  return [flaw && flawSentence(exercise, flaw), clue && clueSentence(exercise, clue)].filter(
    (sentence) => sentence !== null,
  );
}

/** The line to look at, counted from 1. */
export function faultyLine({ flaw, clue }: Mark): number | undefined {
  if (clue && "line" in clue) return clue.line;
  const error = flaw?.type === "threw" ? flaw.error : clue?.type === "mistake" && clue.error;
  const place = flaw?.type === "cannot-run" ? flaw.obstacle : error;
  return (place && "line" in place && place.line) || undefined;
}

function obstacleWords(exercise: string, obstacle: Obstacle): string {
  const { obstacles } = text();
  return word<Obstacle>(
    {
      ...obstacles,
      syntax: ({ line }) => obstacles.syntax({ line: line ?? 0 }),
      "no-function": obstacles["no-function"]({ names: exerciseText(exercise).names }),
    },
    obstacle,
  );
}

function flawSentence(exercise: string, flaw: Flaw): Sentence {
  const { flaws, setbacks, properties, wrongStatus, afterHint, years } = text();
  const phrased = <T extends { after: Setback }>(
    fields: T,
  ): Omit<T, "after"> & { after: string } => ({
    ...fields,
    after: word(setbacks, fields.after),
  });
  const wording: Wording<Flaw> = {
    ...flaws,
    "cannot-run": ({ obstacle }) => obstacleWords(exercise, obstacle),
    threw: ({ error }) => flaws.threw({ line: error.line ?? 0 }),
    broke: ({ property }) => properties[property as keyof typeof properties],
    retried: ({ status }) => flaws.retried({ status, isSuccess: status < 300 }),
    "inexact-amount": ({ cents }) =>
      flaws["inexact-amount"]({ cents, takesCents: exercise === "pay" }),
    "wrong-status": ({ due, status }) => wrongStatus[due]({ status }),
    "too-early": ({ askedUs, waitedUs }) =>
      flaws["too-early"]({
        asked: askedUs > YEAR_US ? years({ count: askedUs / YEAR_US }) : duration(askedUs),
        waitedUs,
        isLong: askedUs > LONG_HINT_US,
        overflows: askedUs > TIMER_MAX_US && waitedUs < TIMER_MIN_US,
      }),
    "no-pause": (fields) =>
      flaws["no-pause"]({
        ...phrased(fields),
        hasHint: Boolean(fields.retryAfter),
        ...(fields.retryAfter && { after: afterHint({ value: fields.retryAfter }) }),
      }),
    "not-retried": (fields) => flaws["not-retried"](phrased(fields)),
    "no-growth": (fields) => flaws["no-growth"](phrased(fields)),
    "no-jitter": (fields) => flaws["no-jitter"](phrased(fields)),
    "false-success": (fields) => flaws["false-success"](phrased(fields)),
    "failure-not-thrown": (fields) => flaws["failure-not-thrown"](phrased(fields)),
    "silent-failure": (fields) => flaws["silent-failure"](phrased(fields)),
  };
  const source =
    flaw.type === "threw" ? flaw.error : flaw.type === "cannot-run" ? flaw.obstacle : flaw;
  return {
    words: word(wording, flaw),
    quote: "message" in source ? source.message : undefined,
  };
}

function clueSentence(exercise: string, clue: Clue): Sentence {
  const { clues } = text();
  return word<Clue, Sentence>(
    {
      mistake: ({ error }) => ({
        words: clues.mistake({ line: error.line ?? 0 }),
        quote: error.message,
      }),
      unawaited: (fields) => ({ words: clues.unawaited(fields) }),
      "dropped-pause": (fields) => ({ words: clues["dropped-pause"](fields) }),
      "dropped-work": (fields) => ({ words: clues["dropped-work"](fields) }),
      "own-catch": (fields) => ({ words: clues["own-catch"](fields) }),
      "not-json": (fields) => ({ words: clues["not-json"](fields) }),
      "short-hint": (fields) => ({ words: clues["short-hint"](fields) }),
      "unsafe-method": (fields) => ({ words: clues["unsafe-method"](fields) }),
      "shared-result": { words: clues["shared-result"] },
      sent: (fields) => ({ words: clues.sent, quote: fields.text }),
      "frozen-options": { words: clues["frozen-options"] },
      "event-altered": { words: clues["event-altered"] },
      shadowed: ({ name }) => ({ words: clues.shadowed, quote: name }),
      "spent-signal": { words: clues["spent-signal"] },
      "no-key": { words: clues["no-key"] },
      "key-changed": { words: clues["key-changed"] },
      "claim-held": ({ key, ttlUs }) => ({
        words: clues["claim-held"]({ lapses: ttlUs !== null, ttlUs: ttlUs ?? 0 }),
        quote: key,
      }),
      expired: (fields) => ({ words: clues.expired(fields), quote: fields.key }),
      "no-consumer": (fields) => ({ words: clues["no-consumer"](fields), quote: fields.kind }),
      outage: ({ forUs }) => ({ words: clues.outage({ forUs, exercise }) }),
      "long-history": (fields) => ({ words: clues["long-history"](fields) }),
    },
    clue,
  );
}
