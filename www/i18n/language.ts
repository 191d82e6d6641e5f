// How the page chooses its language.
import { effect } from "@preact/signals";
import { editQuery, keyword, route } from "../platform/route";
import { stored } from "../platform/storage";
import { asLanguage, type Language, language } from "./locale";

export * from "./locale";

const chosen = stored("language", 1, asLanguage);
const preferred = navigator.languages.map(asLanguage).find(Boolean);

language.value = chosen.peek() ?? preferred ?? language.peek();

// A link's language lasts for the visit, without replacing the reader's own choice.
effect(() => {
  language.value = asLanguage(keyword(route.value.query, "lang")) ?? language.peek();
});

export function chooseLanguage(choice: Language): void {
  if (route.peek().query.has("lang")) editQuery({ lang: choice });
  chosen.value = choice;
  language.value = choice;
}
