// Reads content/messages, and writes the modules that the page imports as `#messages/<area>`.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { root } from "../tools.mjs";
import { compileArea } from "./area.mjs";

export const MESSAGES = join(root, "content", "messages");
const OUTPUT = join(root, "www", "i18n", "generated");

/** The language that the others are checked against, and that a reader of none of them gets. */
const SOURCE_LANGUAGE = "en";

/** @param {string[]} path */
function readJson(...path) {
  const file = join(...path);
  try {
    return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
  } catch (error) {
    throw new Error(`${file}: ${/** @type {Error} */ (error).message}`);
  }
}

/** @param {string} folder */
function languagesIn(folder) {
  /** @type {Record<string, string>} */
  const names = readJson(folder, "languages.json");
  return { names, languages: [...new Set([SOURCE_LANGUAGE, ...Object.keys(names)])] };
}

/**
 * The source of each module by its file name. Throws with every problem that it finds.
 * @param {string} folder
 * @returns {Map<string, string>}
 */
export function compileCatalogue(folder) {
  const { names, languages } = languagesIn(folder);
  const folders = readdirSync(folder, { withFileTypes: true }).filter((each) => each.isDirectory());
  const problems = folders
    .filter(({ name }) => !(name in names))
    .map(({ name }) => `${name}/ is not listed in languages.json`);
  const files = folders.flatMap(({ name }) => readdirSync(join(folder, name)));

  const modules = new Map();
  for (const file of new Set(files.filter((name) => name.endsWith(".json")))) {
    const area = basename(file, ".json");
    const texts = languages.map((language) => [language, readJson(folder, language, file)]);
    const compiled = compileArea(area, Object.fromEntries(texts));
    problems.push(...compiled.problems);
    modules.set(`${area}.ts`, compiled.source);
  }
  if (problems.length > 0) throw new Error(`In content/messages:\n${problems.join("\n")}`);

  return modules.set(
    "languages.ts",
    `// Made from content/messages/languages.json by scripts/messages.mjs.
export const LANGUAGE_NAMES = ${JSON.stringify(names)};
export const SOURCE_LANGUAGE = "${SOURCE_LANGUAGE}";
`,
  );
}

/** Touches only the modules that change, so that the dev server reloads no more than it must. */
export function writeMessages() {
  const modules = compileCatalogue(MESSAGES);
  mkdirSync(OUTPUT, { recursive: true });
  for (const file of readdirSync(OUTPUT)) if (!modules.has(file)) rmSync(join(OUTPUT, file));
  for (const [file, source] of modules) {
    const path = join(OUTPUT, file);
    if (!existsSync(path) || readFileSync(path, "utf8") !== source) writeFileSync(path, source);
  }
}

/**
 * A message of boot.json in every language, for when no script has run to choose one.
 * @param {string} key
 * @returns {string} HTML.
 */
export function bootMessage(key) {
  const paragraphs = languagesIn(MESSAGES).languages.map((language) => {
    const words = readJson(MESSAGES, language, "boot.json")[key];
    if (!words) throw new Error(`${language}/boot.json has no "${key}"`);
    return `<p lang="${language}">${words.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</p>`;
  });
  return paragraphs.join("");
}
