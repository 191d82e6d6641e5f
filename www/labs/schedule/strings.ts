import type { RealClient } from "#core";
import { counted } from "../../i18n/format";
import { bilingual } from "../../i18n/language";
import type { LabText } from "../../lab-kit/page";

const CLIENTS = {
  aws: "AWS standard (botocore 1.40)",
  "aws-2026": "AWS standard (botocore 1.45)",
  "stripe-node": "stripe-node 23.4",
  dotnet: ".NET standard handler (Polly 8)",
  ky: "ky 2.0",
};

function presets(own: string, question: string): LabText["presets"] {
  const names = Object.entries({ "full-jitter": own, ...CLIENTS });
  return Object.fromEntries(names.map(([preset, name]) => [preset, { name, question }]));
}

export const labText = bilingual<LabText>(
  {
    title: "Backoff timeline",
    presets: presets(
      "Two kinds of jitter",
      "Every attempt fails. When does each retry leave, and how long is the whole wait?",
    ),
    params: { client: { label: "Client", choices: { custom: "your own", ...CLIENTS } } },
    metrics: {
      attempts: "attempts",
      shortestMs: "at least",
      meanMs: "mean of those shown",
      longestMs: "total wait, at most",
    },
  },
  {
    title: "Tempi del backoff",
    presets: presets(
      "Due tipi di jitter",
      "Ogni tentativo fallisce. Quando parte ciascun retry, e quanto si aspetta in tutto?",
    ),
    params: { client: { label: "Client", choices: { custom: "il tuo", ...CLIENTS } } },
    metrics: {
      attempts: "tentativi",
      shortestMs: "al minimo",
      meanMs: "media dei mostrati",
      longestMs: "attesa totale massima",
    },
  },
);

export const text = bilingual(
  {
    chart: "When each retry leaves, from the first attempt",
    legend:
      "A group of clients fails at the same instant. Each [retry:retry] leaves somewhere in its [wait:band]: the wider the band, the thinner the crowd.",
    waits: (span: string) => `wait ${span}`,
    noRetry: "one attempt, so no retry and no wait",
    total: (waits: number, span: string) =>
      `${counted(waits, "wait comes", "waits come")} to [wait:${span}]`,
    together: "clients that failed together [retry:retry together]",
    spread: (span: string) => `the last [retry:retries] are spread over up to ${span}`,
    clients: {
      custom: "Set by the controls below. The time that the attempts themselves take is left out.",
      aws: "Fixed defaults. Full jitter from 1 s, capped at 20 s; a token bucket also limits retries.",
      "aws-2026":
        "Fixed defaults. Full jitter from 50 ms, or from 1 s after throttling, capped at 20 s.",
      "stripe-node":
        "Fixed defaults. Its 500 ms floor hides the jitter of both waits. It gives every POST a key.",
      dotnet:
        "Fixed defaults. It obeys `Retry-After`, stops at 30 s, and retries a POST even without a key.",
      ky: "Fixed defaults. No jitter and no cap. It retries neither POST, PATCH nor a timeout.",
    } satisfies Record<RealClient, string>,
  },
  {
    chart: "Quando parte ogni retry, dal primo tentativo",
    legend:
      "Un gruppo di client fallisce nello stesso istante. Ogni [retry:retry] parte in un punto della sua [wait:fascia]: più è larga, più la folla si dirada.",
    waits: (span) => `attesa ${span}`,
    noRetry: "un solo tentativo, quindi nessun retry e nessuna attesa",
    total: (waits, span) => `${counted(waits, "attesa", "attese")} per un totale di [wait:${span}]`,
    together: "i client che falliscono insieme [retry:riprovano insieme]",
    spread: (span) => `gli ultimi [retry:retry] si distribuiscono su un massimo di ${span}`,
    clients: {
      custom: "Lo regolano i controlli qui sotto. La durata dei tentativi stessi è esclusa.",
      aws: "Default fissi. Full jitter da 1 s, con tetto a 20 s; i retry sono limitati anche da un token bucket.",
      "aws-2026":
        "Default fissi. Full jitter da 50 ms, o da 1 s dopo un throttling, con tetto a 20 s.",
      "stripe-node":
        "Default fissi. Il minimo di 500 ms annulla il jitter di entrambe le attese. Dà una chiave a ogni POST.",
      dotnet:
        "Default fissi. Rispetta `Retry-After`, si ferma a 30 s e riprova un POST anche senza chiave.",
      ky: "Default fissi. Niente jitter e niente tetto. Non riprova POST, PATCH né i timeout.",
    },
  },
);
