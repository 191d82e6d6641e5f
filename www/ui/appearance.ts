import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { language } from "../i18n/language";
import { stored } from "../platform/storage";

export type Theme = "light" | "dark";

function media(query: string): ReadonlySignal<boolean> {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener("change", () => {
    matches.value = list.matches;
  });
  return matches;
}

const prefersDark = media("(prefers-color-scheme: dark)");
export const reducedMotion = media("(prefers-reduced-motion: reduce)");

export const chosenTheme = stored("theme", 1, (value): Theme | undefined =>
  value === "light" || value === "dark" ? value : undefined,
);
export const theme = computed(
  (): Theme => chosenTheme.value ?? (prefersDark.value ? "dark" : "light"),
);

effect(() => {
  document.documentElement.dataset.theme = theme.value;
  document.documentElement.lang = language.value;
});
