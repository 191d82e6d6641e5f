/**
 * An entry for each variant of an enum from the core, so that none can go untranslated. A group of
 * messages fits if each message's arguments are fields of its variant.
 */
export type Wording<T extends { type: string }, Result = string> = {
  [Type in T["type"]]: Result | ((value: Extract<T, { type: Type }>) => Result);
};

export function word<T extends { type: string }, Result = string>(
  wording: Wording<T, Result>,
  value: T,
): Result {
  const entry: unknown = wording[value.type as T["type"]];
  return typeof entry === "function" ? entry(value) : (entry as Result);
}
