// One sentence a side: how many were processed, and the gravest things that befell the rest.
import { counted } from "../../i18n/format";
import { bilingual } from "../../i18n/language";
import type { QueueRun } from "./picture";

const CLAUSES_MAX = 2;

const words = bilingual(
  {
    both: "Both sides:",
    processed: (count: number, sent: number) => `[good:${count} of ${sent} processed]`,
    blocked: (behind: number) =>
      `one message keeps failing and, with no DLQ, [bad:blocks ${behind}] behind it`,
    circling: (count: number) =>
      `with no DLQ, [retry:${counted(count, "message keeps", "messages keep")} coming back]`,
    ackFirst: (count: number) =>
      `[bad:${count} lost for good], with consumers that acknowledge before working`,
    dropped: (count: number) => `[bad:${count} thrown away] after the last delivery`,
    expired: (count: number) => `[bad:${count} expired] in the DLQ before anyone rescued them`,
    repeated: (count: number) => `[bad:${counted(count, "duplicate", "duplicates")}]`,
    slow: "the work can outlast the visibility timeout and nothing deduplicates",
    unchecked: "the queue delivers again and nothing deduplicates",
    newId: "a redrive gives a message a new id",
    because: "because",
    cameBack: (count: number) =>
      `the redrive came with no fix for the cause, and [fault:${count} went back to the DLQ]`,
    dead: (count: number) => `[fault:${count} set aside in the DLQ]`,
    mended: (count: number) => `the cause was fixed, then ${count} redriven`,
    redriven: (count: number) => `${count} redriven, and none processed twice`,
  },
  {
    both: "Su entrambi i lati:",
    processed: (count, sent) => `[good:${counted(count, "elaborato", "elaborati")} su ${sent}]`,
    blocked: (behind) =>
      `un messaggio fallisce di continuo e, senza DLQ, [bad:ne blocca ${behind}] dietro di sé`,
    circling: (count) =>
      `senza DLQ, [retry:${counted(count, "messaggio continua", "messaggi continuano")} a tornare]`,
    ackFirst: (count) =>
      `[bad:${counted(count, "perso", "persi")} per sempre], con consumer che danno l'ack prima di lavorare`,
    dropped: (count) => `[bad:${counted(count, "buttato", "buttati")} via] dopo l'ultima consegna`,
    expired: (count) =>
      `[bad:${counted(count, "scaduto", "scaduti")}] in DLQ prima che qualcuno rimediasse`,
    repeated: (count) => `[bad:${counted(count, "duplicato", "duplicati")}]`,
    slow: "il lavoro può superare il visibility timeout e nessuno deduplica",
    unchecked: "la coda riconsegna e nessuno deduplica",
    newId: "il redrive dà al messaggio un nuovo id",
    because: "perché",
    cameBack: (count) =>
      `redrive senza aver corretto la causa: [fault:${counted(count, "è tornato", "sono tornati")} in DLQ]`,
    dead: (count) => `[fault:${counted(count, "messo", "messi")} da parte in DLQ]`,
    mended: (count) => `prima il fix, poi il redrive di ${counted(count, "messaggio", "messaggi")}`,
    redriven: (count) =>
      `redrive di ${counted(count, "messaggio", "messaggi")}, nessuno elaborato due volte`,
  },
);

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
  const say = words();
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
      (settings.ordered === "on" && left > 1 ? say.blocked(left - 1) : say.circling(left)),
    lost > 0 && loss(lost),
    duplicates > 0 && `${say.repeated(duplicates)} ${say.because} ${repeatCause}`,
    dead > 0 && (cameBack > 0 ? say.cameBack(cameBack) : say.dead(dead)),
    fix?.redriven
      ? say.mended(fix.redriven)
      : redriven > 0 && duplicates + cameBack === 0 && say.redriven(redriven),
  ];
  return [say.processed(processed, sent), ...clauses.filter(Boolean).slice(0, CLAUSES_MAX)].join(
    "; ",
  );
}

export function caption(runs: Record<"a" | "b", QueueRun>): string {
  const [first, second] = [runs.a, runs.b].map(sentence);
  return first === second ? `**${words().both}** ${first}.` : `**A:** ${first}. **B:** ${second}.`;
}
