// Questions about the machine, kept free of side effects so that tests can ask them of any machine.
import path from "node:path";

/**
 * Reads only the forms that `engines.node` uses, because no package is installed yet.
 * @param {string} version Such as `22.11.0`.
 * @param {string} range Such as `^20.19.0 || >=22.12.0`.
 * @returns {boolean}
 */
export function satisfies(version, range) {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  return [...range.matchAll(/(\^|>=)(\d+)\.(\d+)\.0/g)].some(([, kind, lowMajor, lowMinor]) =>
    major === Number(lowMajor)
      ? minor >= Number(lowMinor)
      : kind === ">=" && major > Number(lowMajor),
  );
}

/**
 * @param {string} folder
 * @param {string} place
 * @param {path.PlatformPath} [rules]
 * @returns {boolean} Whether `place` is `folder` or lies inside it.
 */
export function contains(folder, place, rules = path) {
  const way = rules.relative(folder, place);
  // On Windows no relative path leads to another drive, so the way there is absolute.
  return !rules.isAbsolute(way) && way.split(rules.sep)[0] !== "..";
}
