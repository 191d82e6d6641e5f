// What the editor starts with, and the model solutions: the files of `exercises/NAME/`.
import { LANGUAGES, type Language } from "../../i18n/language";

const FILES = import.meta.glob<string>("../../../exercises/*/*.js", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** `starter.it.js` is the Italian of `starter.js`, which serves any language without its own. */
export function listing(
  exercise: string,
  kind: "starter" | "solution",
  language: Language,
): string {
  const path = `../../../exercises/${exercise}/${kind}`;
  return FILES[`${path}.${language}.js`] ?? (FILES[`${path}.js`] as string);
}

/** It is a starter or a model solution, and so nobody's work. */
export function isListing(exercise: string, code: string): boolean {
  return LANGUAGES.some(
    (language) =>
      code === listing(exercise, "starter", language) ||
      code === listing(exercise, "solution", language),
  );
}
