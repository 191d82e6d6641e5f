/** One function for each variant of an enum from the core, so that none can go untranslated. */
export type Wording<T extends { type: string }, Result = string> = {
  [Type in T["type"]]: (value: Extract<T, { type: Type }>) => Result;
};

export function word<T extends { type: string }, Result>(
  wording: Wording<T, Result>,
  value: T,
): Result {
  return wording[value.type as T["type"]](value as never);
}
