// The language that words and numbers are written in. The page and the command each choose it.
import { signal } from "@preact/signals";
import { LANGUAGE_NAMES, SOURCE_LANGUAGE } from "#messages/languages";

export type Language = keyof typeof LANGUAGE_NAMES;
export const LANGUAGES = Object.keys(LANGUAGE_NAMES) as Language[];

/** The language that suits a tag such as `it`, `it-IT` or `it_CH`, if there is one. */
export function asLanguage(tag: unknown): Language | undefined {
  const wanted = String(tag).trim().toLowerCase().replaceAll("_", "-");
  const base = (name: string): string | undefined => name.split("-")[0];
  return (
    LANGUAGES.find((known) => known.toLowerCase() === wanted) ??
    LANGUAGES.find((known) => base(known) === base(wanted))
  );
}

export const language = signal<Language>(SOURCE_LANGUAGE);
