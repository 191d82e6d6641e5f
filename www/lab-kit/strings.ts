import type { Strategy } from "#core";
import { bilingual } from "../i18n/language";
import type { ParamText } from "./page";

export const text = bilingual(
  {
    views: "Views",
    preset: "Scenario",
    sideBySide: "Side by side",
    side: (letter: string) => `Side ${letter}`,
    broken: "broken on purpose",
    play: "Play",
    pause: "Pause",
    step: "Step",
    reset: "Back to the start",
    end: "Skip to the end",
    time: "Time",
    speed: "Speed",
    newSeed: (seed: number) => `New seed (now ${seed})`,
    more: "More",
    settings: "All settings",
    seed: "Seed",
    split: (label: string) => `Set each side apart: ${label}`,
    join: (label: string) => `Use side A's value for both: ${label}`,
    slider: (label: string) => `${label}, slider`,
    fixed: "This view fixes:",
    on: "yes",
    off: "no",
    share: "Share",
    shareTitle: "Share this run",
    shareLink: "A link that reproduces it exactly",
    shareEmbed: "For slides or a course site",
    shareLocal:
      "This address works only on this computer. On another, open Riprova and paste the part from # on.",
    qrCode: "QR code of the link",
  },
  {
    views: "Viste",
    preset: "Scenario",
    sideBySide: "A confronto",
    side: (letter) => `Lato ${letter}`,
    broken: "sbagliato apposta",
    play: "Avvia",
    pause: "Pausa",
    step: "Un passo avanti",
    reset: "Torna all'inizio",
    end: "Vai alla fine",
    time: "Tempo",
    speed: "Velocità",
    newSeed: (seed) => `Nuovo seed (ora ${seed})`,
    more: "Altro",
    settings: "Tutte le impostazioni",
    seed: "Seed",
    split: (label) => `Un valore per lato: ${label}`,
    join: (label) => `Usa per entrambi il valore del lato A: ${label}`,
    slider: (label) => `${label}, cursore`,
    fixed: "Questa vista fissa:",
    on: "sì",
    off: "no",
    share: "Condividi",
    shareTitle: "Condividi questa simulazione",
    shareLink: "Un link che la riproduce identica",
    shareEmbed: "Per le slide o il sito del corso",
    shareLocal:
      "Questo indirizzo funziona solo su questo computer. Su un altro, apri Riprova e incolla la parte da # in poi.",
    qrCode: "Codice QR del link",
  },
);

export const strategyNames = bilingual<Record<Strategy, string>>(
  {
    immediate: "no wait",
    fixed: "fixed wait",
    exponential: "exponential, no jitter",
    additive: "exponential + jitter",
    full: "full jitter",
    equal: "equal jitter",
    decorrelated: "decorrelated jitter",
  },
  {
    immediate: "nessuna attesa",
    fixed: "attesa fissa",
    exponential: "esponenziale, senza jitter",
    additive: "esponenziale + jitter",
    full: "full jitter",
    equal: "equal jitter",
    decorrelated: "jitter decorrelato",
  },
);

/** The parameters that several labs have. */
export const sharedParams = bilingual<Record<string, ParamText>>(
  {
    backoff: {
      label: "Backoff",
      get choices() {
        return strategyNames();
      },
    },
    attempts: { label: "Attempts" },
    "base-ms": { label: "First wait" },
    "cap-ms": { label: "Longest wait" },
    "deadline-ms": { label: "Deadline", zero: "none" },
    "timeout-ms": { label: "Timeout" },
    faults: { label: "Scripted faults" },
  },
  {
    backoff: {
      label: "Backoff",
      get choices() {
        return strategyNames();
      },
    },
    attempts: { label: "Tentativi" },
    "base-ms": { label: "Prima attesa" },
    "cap-ms": { label: "Attesa massima" },
    "deadline-ms": { label: "Scadenza", zero: "nessuna" },
    "timeout-ms": { label: "Timeout" },
    faults: { label: "Guasti programmati" },
  },
);
