// The programs that the tests grade: the files of exercises/ and of tests/submissions/.
import { readdirSync, readFileSync } from "node:fs";

export const EXERCISES = readdirSync("exercises");

/** `name` is `starter`, `solution`, or either with a language, as in `solution.it`. */
export function listing(exercise: string, name: string): string {
  return readFileSync(`exercises/${exercise}/${name}.js`, "utf8");
}

/** `path` is such as `retry/right/race`. */
export function submission(path: string): string {
  return readFileSync(`tests/submissions/${path}.js`, "utf8");
}

/** The paths of an exercise's submissions of one kind: `right`, `wrong` or `style`. */
export function submissions(exercise: string, kind: string): string[] {
  return readdirSync(`tests/submissions/${exercise}`, { recursive: true })
    .map((file) => `${exercise}/${file}`.replaceAll("\\", "/"))
    .filter((path) => path.includes(`/${kind}/`))
    .map((path) => path.replace(/\.js$/, ""));
}

/** `code` with each `from` replaced. An edit that finds nothing to change is a broken test. */
export function edited(code: string, ...changes: [from: string, to: string][]): string {
  return changes.reduce((text, [from, to]) => {
    if (!text.includes(from)) throw new Error(`Nothing to edit: ${from}`);
    return text.replace(from, () => to);
  }, code);
}
