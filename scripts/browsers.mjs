/** The oldest browsers that have every feature the page uses. docs/building.md says which ones. */
export const OLDEST_BROWSERS = { Chrome: "116", Firefox: "126", Safari: "17.4" };
