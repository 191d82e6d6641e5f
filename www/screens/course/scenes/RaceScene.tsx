// Two copies of one request in one handler. The learner chooses which runs its next line.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { GradedFact, Interleaving, Report, TraceEvent } from "#core";
import { text } from "#messages/stage";
import { language } from "../../../i18n/language";
import { labelsFor } from "../../code/labels";
import { Choices } from "../controls/Choices";
import { Listing } from "../controls/Listing";
import { beatsOf, type Row } from "../stage/beats";
import { Stage } from "../stage/Stage";
import { useReveal } from "../stage/use-reveal";
import { paymentsWorld } from "../stage/worlds";
import type { SceneProps } from "./scene";

const COPIES = ["1", "2"];
const SPEED = 1.5;

const Copy = ({ copy }: { copy: string }): JSX.Element => (
  <b class="copy" data-copy={copy}>
    {copy}
  </b>
);

/** Here the order of the reads and writes is the story, and the requests are not. */
function weightOf({ to, weight }: Row): Row["weight"] {
  if (to === "server") return "dull";
  return weight === "dull" ? "plain" : weight;
}

export function Scene({ attempt, turn, onShown }: SceneProps): JSX.Element {
  const world = paymentsWorld();
  const report = turn.reports[0] as Report;
  const { copies, stops } = report.detail as Interleaving;
  const beats = useMemo(() => {
    const trace = report.trace as TraceEvent<GradedFact>[];
    const all = beatsOf(trace, labelsFor("handler", trace), world, { culprits: report.violations });
    return all.map(({ row, ...beat }, index) => ({
      ...beat,
      row: row && {
        ...row,
        tag: copies[index],
        weight: weightOf(row),
      },
    }));
  }, [turn, language.value]);
  const shown = useReveal(beats, { onShown, speed: SPEED });

  // Where the copies stand once the line that is playing has run.
  const events = stops.find((stop) => stop.events >= shown)?.events;
  const next = stops.findLast((stop) => stop.events === events)?.next ?? [];
  const standingAt = (marks: string[]): string[] =>
    COPIES.filter((_, index) => marks.includes(next[index] ?? "?"));

  return (
    <div class="beside race">
      <div class="card code-side">
        <Listing
          listing={attempt.round.listing ?? ""}
          gutter={(marks) => standingAt(marks).map((copy) => <Copy key={copy} copy={copy} />)}
          isLit={(marks) => standingAt(marks).length > 0}
        />
        <Choices
          attempt={attempt}
          turn={turn}
          all={COPIES}
          label={(copy) => (
            <>
              {text().step} <Copy copy={copy} />
            </>
          )}
        />
      </div>
      <Stage world={world} beats={beats} shown={shown} hasKeys />
    </div>
  );
}
