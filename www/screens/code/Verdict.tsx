// One check's result: its sentence, and the run that shows it.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Exercise, Mark } from "#core";
import { text } from "#messages/code";
import { Dialog } from "../../ui/Dialog";
import { IconButton } from "../../ui/Icon";
import { Prose } from "../../ui/Prose";
import { Exhibit } from "./Exhibit";
import { checkText } from "./exercises";
import { explanation, type Sentence } from "./explanation";

interface VerdictProps {
  exercise: Exercise;
  mark: Mark;
}

export function Verdict({ exercise, mark }: VerdictProps): JSX.Element {
  const [enlarged, setEnlarged] = useState(false);
  const pictured = mark.trace.length > 0 || mark.evidence !== null;
  const verdict = (
    <p>
      <VerdictWords exercise={exercise} mark={mark} />
    </p>
  );
  return (
    <>
      <div class="check-verdict" data-tone={mark.flaw ? "bad" : "good"}>
        <div role="status">{verdict}</div>
        {pictured && (
          <IconButton
            variant="small"
            icon="expand"
            label={text().enlarge}
            onClick={() => setEnlarged(true)}
          />
        )}
      </div>
      {pictured && !enlarged && <Exhibit exercise={exercise.name} mark={mark} />}
      {enlarged && (
        <Dialog
          class="tall check-enlarged"
          title={checkText(exercise.name, mark.check).name}
          onClose={() => setEnlarged(false)}
        >
          {verdict}
          <Exhibit exercise={exercise.name} mark={mark} />
        </Dialog>
      )}
    </>
  );
}

export function VerdictWords({ exercise, mark }: VerdictProps): JSX.Element {
  return <Sentences all={sentences(exercise, mark)} />;
}

export function Sentences({ all }: { all: Sentence[] }): JSX.Element {
  return (
    <>
      {all.map(({ words, quote }, index) => (
        <span key={index}>
          {index > 0 && " "}
          <Prose text={words} />
          {quote && <samp> {quote}</samp>}
        </span>
      ))}
    </>
  );
}

function sentences({ name, checks }: Exercise, mark: Mark): Sentence[] {
  const { check, flaw, runs, cutShort, evidence } = mark;
  if (runs === 0) {
    return [{ words: text().notTried({ first: checkText(name, checks[0]?.name ?? "").name }) }];
  }
  if (flaw) return explanation(name, mark);
  const faults = checks.find((other) => other.name === check)?.faultsMax;
  const parts = [
    checkText(name, check).aim,
    faults && text().survived({ runs, faults }),
    evidence?.type === "ledger" && evidence.unconfirmed && text().unconfirmed(evidence),
    cutShort && text().cutShort,
  ];
  return [{ words: parts.filter(Boolean).join(" ") }];
}
