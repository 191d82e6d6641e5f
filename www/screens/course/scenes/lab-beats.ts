import { useMemo } from "preact/hooks";
import type { Report, TraceEvent, Turn } from "#core";
import { language } from "../../../i18n/language";
import { labels as checkout } from "../../../labs/checkout/labels";
import { labels as payments } from "../../../labs/payments/labels";
import { labels as webhook } from "../../../labs/webhook/labels";
import type { DiagramLabels } from "../../../ui/sequence/labels";
import type { Attempt } from "../level/attempt";
import { type Beat, beatsOf, type StageFact } from "../stage/beats";
import type { World } from "../stage/worlds";

const LABELS: Record<string, () => DiagramLabels<never>> = { payments, checkout, webhook };

/** The story of a lab's run, up to the message that is held. Before the first move it is empty. */
export function useLabBeats({ round, moves }: Attempt, turn: Turn, world: World): Beat[] {
  return useMemo(() => {
    if (moves.length === 0) return [];
    const { trace, violations } = turn.reports[0] as Report;
    const labels = LABELS[round.lab ?? ""]?.() as DiagramLabels<StageFact>;
    const beats = beatsOf(trace as TraceEvent<StageFact>[], labels, world, {
      culprits: violations,
    });
    const held = beats.find(({ site }) => site === turn.pausedAt);
    if (!held?.row) return beats;
    held.row.fate = "held";
    return beats.slice(0, beats.indexOf(held) + 1);
  }, [turn, language.value]);
}
