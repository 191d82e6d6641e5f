// A payment has failed. The learner reads the response and reacts, and the reaction plays out.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { GradedFact, TraceEvent } from "#core";
import { text } from "#messages/stage";
import { language } from "../../../i18n/language";
import { labelsFor } from "../../code/labels";
import { Choices } from "../controls/Choices";
import { beatsOf } from "../stage/beats";
import { Stage } from "../stage/Stage";
import { useReveal } from "../stage/use-reveal";
import { paymentsWorld } from "../stage/worlds";
import type { SceneProps } from "./scene";

export function Scene({ attempt, turn, onShown }: SceneProps): JSX.Element {
  const world = paymentsWorld();
  const beats = useMemo(() => {
    const trace = turn.reports[0]?.trace as TraceEvent<GradedFact>[];
    const all = beatsOf(trace, labelsFor("pay", trace), world, { showsWaits: true });
    const names: Record<string, string> = text().statuses;
    for (const { fact, row } of all) {
      if (fact?.type !== "response" || !row) continue;
      row.words = `${fact.status} ${names[fact.status]}`;
      row.detail = fact.retryAfter ? `Retry-After: ${fact.retryAfter}` : undefined;
    }
    return all;
  }, [turn, language.value]);
  const shown = useReveal(beats, { onShown, speed: 1.3 });
  return (
    <>
      <Stage world={world} beats={beats} shown={shown} />
      <Choices attempt={attempt} turn={turn} isShown={shown === beats.length} />
    </>
  );
}
