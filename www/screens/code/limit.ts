/** Far above any solution. Longer code is neither run nor put in a link. */
export const CODE_CHARS_MAX = 50_000;
