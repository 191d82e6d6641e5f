// The recipes, by the very commands that the course shows, on a real PostgreSQL.
import { cpSync, existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import chapters from "../../../content/at-work.json";
import { setUpRecipes, startPostgres } from "../../../scripts/recipes.mjs";
import { findPython } from "../../../scripts/tools.mjs";
import { execute } from "../riprova.ts";
import { check, newFolder } from "./check.ts";
import { TWINS } from "./twins.ts";

const RECIPES = Object.values(chapters).flat();
const COMMANDS = [...new Set(RECIPES.map((recipe) => recipe.check))];
const CHECK = "npx riprova check ";

let postgres: Awaited<ReturnType<typeof startPostgres>>;
beforeAll(async () => {
  setUpRecipes();
  postgres = await startPostgres();
}, 900_000);
afterAll(() => postgres?.stop());

/** `folder` stands for recipes/, and `only` names one check or one crash test. */
async function play(command: string, folder = "recipes", only?: string) {
  const env = { DATABASE_URL: await postgres.createDatabase() };
  const words = command
    .replace(CHECK, "")
    .split(" ")
    .map((word) => (word === "python3" ? findPython() : word.replace(/^recipes/, folder)));
  if (command.startsWith(CHECK)) {
    const result = await check([...(only ? ["--only", only] : []), ...words], env);
    return { ...result, told: result.stderr };
  }
  const args = [...(only ? [`--test-name-pattern=${only}`] : []), ...words.slice(1)];
  const { code, stdout, stderr } = await execute(process.execPath, args, {
    env: { ...process.env, ...env },
  });
  return { code, failed: [only].filter(Boolean), skipped: [], told: stdout + stderr };
}

describe.concurrent("recipes", () => {
  test.each(COMMANDS)("%s", async (command) => {
    const result = await play(command);
    const lacksSamples = command.includes(" client ") && !command.includes("--samples");
    const isService = / (server|webhook) /.test(command);
    const skipped = isService ? ["brief-race"] : lacksSamples ? ["jitter"] : [];
    expect(result, result.told).toMatchObject({ code: 0, failed: [], skipped });
  });

  test.each(TWINS)(
    "the twin of $file fails $fails",
    async ({ file, edit: [from, to], fails, reason }) => {
      const folder = newFolder();
      cpSync("recipes", folder, {
        recursive: true,
        filter: (path) => !path.includes("node_modules"),
      });
      symlinkSync(resolve("recipes/node_modules"), join(folder, "node_modules"), "junction");
      const source = readFileSync(join(folder, file), "utf8");
      expect(source.split(from)).toHaveLength(2);
      writeFileSync(join(folder, file), source.replace(from, to));

      const recipe = RECIPES.find(({ files }) => files[0].path === `recipes/${file}`);
      const result = await play(recipe.check, folder, fails);
      expect(result, result.told).toMatchObject({ code: 1, failed: [fails] });
      expect(result.told).toMatch(reason);
    },
  );
});

test("the course shows files that exist, and each recipe has a twin", () => {
  const paths = RECIPES.flatMap(({ files }) => files.map(({ path }) => path));
  expect(paths.filter((path) => !existsSync(path))).toEqual([]);
  const mains = RECIPES.map(({ files }) => files[0].path);
  expect(TWINS.map(({ file }) => `recipes/${file}`).sort()).toEqual(mains.sort());
});
