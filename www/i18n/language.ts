import { effect, signal } from "@preact/signals";
import { LANGUAGE_NAMES, SOURCE_LANGUAGE } from "#messages/languages";
import { editQuery, keyword, route } from "../platform/route";
import { stored } from "../platform/storage";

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

const chosen = stored("language", 1, asLanguage);
const preferred = navigator.languages.map(asLanguage).find(Boolean);

export const language = signal<Language>(chosen.peek() ?? preferred ?? SOURCE_LANGUAGE);

// A link's language lasts for the visit, without replacing the reader's own choice.
effect(() => {
  language.value = asLanguage(keyword(route.value.query, "lang")) ?? language.peek();
});

export function chooseLanguage(choice: Language): void {
  if (route.peek().query.has("lang")) editQuery({ lang: choice });
  chosen.value = choice;
  language.value = choice;
}
