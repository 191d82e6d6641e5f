// What the modules compiled from content/messages call. See docs/translating.md.
import { type Language, language } from "./locale";

type Cases = Record<string, string> & { other: string };

/** An area's messages. A language's are built when they are first read, not at start-up. */
export function inReadersLanguage<Text>(builders: Record<Language, () => Text>): () => Text {
  const built: Partial<Record<Language, Text>> = {};
  return () => (built[language.value] ??= builders[language.value]());
}

export function select(value: string | boolean, cases: Cases): string {
  return Object.hasOwn(cases, String(value)) ? (cases[String(value)] as string) : cases.other;
}

function chooser(type: Intl.PluralRuleType): (count: number, cases: Cases) => string {
  const rules: Partial<Record<Language, Intl.PluralRules>> = {};
  return (count, cases) => {
    const known = rules[language.value] ?? new Intl.PluralRules(language.value, { type });
    rules[language.value] = known;
    // `#` shows a whole number, and the words must agree with what is shown.
    const shown = Math.round(count);
    return cases[`=${shown}`] ?? cases[known.select(shown)] ?? cases.other;
  };
}

export const plural = chooser("cardinal");
export const ordinal = chooser("ordinal");
