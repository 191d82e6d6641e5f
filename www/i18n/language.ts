import { effect, signal } from "@preact/signals";
import { editQuery, keyword, route } from "../platform/route";
import { stored } from "../platform/storage";

export const LANGUAGES = ["it", "en"] as const;
export type Language = (typeof LANGUAGES)[number];

const asLanguage = (value: unknown): Language | undefined =>
  LANGUAGES.find((known) => known === value);

const chosen = stored("language", 1, asLanguage);
const preferred = navigator.languages.map((tag) => asLanguage(tag.slice(0, 2))).find(Boolean);

export const language = signal<Language>(chosen.peek() ?? preferred ?? "en");

// A link's language lasts for the visit, without replacing the reader's own choice.
effect(() => {
  language.value = asLanguage(keyword(route.value.query, "lang")) ?? language.peek();
});

export function chooseLanguage(choice: Language): void {
  if (route.peek().query.has("lang")) editQuery({ lang: choice });
  chosen.value = choice;
  language.value = choice;
}

/** Text in both languages. The Italian must have the English's shape, or the build fails. */
export function bilingual<T>(en: T, it: NoInfer<T>): () => T {
  return () => (language.value === "it" ? it : en);
}
