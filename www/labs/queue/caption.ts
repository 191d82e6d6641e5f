// One sentence a side: how many were processed, and the gravest things that befell the rest.

import { text } from "#messages/queue";
import { sidesCaption } from "../../lab-kit/caption";
import type { QueueRun } from "./picture";

const CLAUSES_MAX = 2;

function sentence({ summary, settings, detail }: QueueRun): string {
  const {
    sent = 0,
    processed = 0,
    queued = 0,
    working = 0,
    lost = 0,
    dead = 0,
    duplicates = 0,
    redriven = 0,
  } = summary;
  const say = text().caption;
  const left = queued + working;
  const hasCause = Number(settings.bad) > 0;
  const fix = detail.rounds.find(({ action }) => hasCause && action === detail.remedy);
  const cameBack = hasCause && !fix ? (detail.rounds.at(-1)?.cameBack ?? 0) : 0;
  const loss =
    settings.ack === "before-work"
      ? say.ackFirst
      : settings.dlq === "drop"
        ? say.dropped
        : say.expired;
  const isSlow = Number(settings["work-max-ms"]) >= Number(settings["visibility-ms"]);
  const repeatCause =
    settings.dedupe === "message-id" ? say.newId : isSlow ? say.slow : say.unchecked;
  const clauses = [
    left > 0 &&
      (settings.ordered === "on" && left > 1
        ? say.blocked({ behind: left - 1 })
        : say.circling({ count: left })),
    lost > 0 && loss({ count: lost }),
    duplicates > 0 && say.repeated({ count: duplicates, cause: repeatCause }),
    dead > 0 && (cameBack > 0 ? say.cameBack({ count: cameBack }) : say.dead({ count: dead })),
    fix?.redriven
      ? say.mended({ count: fix.redriven })
      : redriven > 0 && duplicates + cameBack === 0 && say.redriven({ count: redriven }),
  ];
  return [
    say.processed({ count: processed, sent }),
    ...clauses.filter(Boolean).slice(0, CLAUSES_MAX),
  ].join("; ");
}

export function caption(runs: Record<"a" | "b", QueueRun>): string {
  return sidesCaption(sentence(runs.a), sentence(runs.b));
}
