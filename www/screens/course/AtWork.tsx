// The end of a chapter: its ideas in real libraries. These are the files that the tests run.
import "./pages.css";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { text } from "#messages/course";
import recipes from "../../../content/at-work.json";
import { keyword, route } from "../../platform/route";
import { BadLink, unknownValue } from "../../ui/BadLink";
import { Code } from "../../ui/Code";
import { CopyButton } from "../../ui/CopyField";
import { Icon } from "../../ui/Icon";
import { Prose } from "../../ui/Prose";
import { moveOn, playlist, useClicker, wayOn } from "../../ui/presenter";
import type { CodeLanguage } from "../../ui/tokenize";
import { CHAPTERS, type Chapter } from "./levels";
import { besideAtWork } from "./path";

const FILES = import.meta.glob<string>(
  [
    "../../../recipes/{clients,express,outbox,python,sql}/*.{js,py,sql}",
    "!**/{crash-test.js,db.py}",
  ],
  { query: "?raw", import: "default", eager: true },
);

export function AtWork(): JSX.Element {
  const name = keyword(route.value.query, "chapter") ?? CHAPTERS[0]?.name ?? "";
  const chapter = CHAPTERS.find((known) => known.name === name);
  if (chapter) return <Recipes key={name} chapter={chapter} />;
  const names = CHAPTERS.map((known) => known.name);
  return <BadLink problem={unknownValue("chapter", name, names)} screen="at-work" />;
}

function Recipes({ chapter }: { chapter: Chapter }): JSX.Element {
  const all = recipes[chapter.name];
  const [recipe, setRecipe] = useState(all[0] as (typeof all)[number]);
  const command = useRef<HTMLTextAreaElement>(null);
  const line = `npm run recipe -- ${recipe.check}`;
  const { title, atWork, checks } = text().chapters[chapter.name];
  const ownWay = chapter === CHAPTERS.at(-1) ? text().recap.title : text().atWork.nextChapter;
  useClicker((direction) => moveOn(direction, besideAtWork(chapter, direction)));

  return (
    <div class="at-work">
      <div class="stack">
        <p class="soft">{`${chapter.number}. ${title}`}</p>
        <h1>{text().atWork.title}</h1>
        <ul>
          {checks.map((check) => (
            <li key={check}>
              <Prose text={check} />
            </li>
          ))}
        </ul>
        <p>
          <Prose text={atWork} />
        </p>
        <div class="copy-field">
          <label>
            <span class="soft">{text().atWork.check}</span>
            <textarea ref={command} readOnly rows={4} value={line} />
          </label>
          <CopyButton field={command} value={line} />
        </div>
        <p class="soft">
          <Prose text={text().atWork.where} />
        </p>
        <a class="button primary" href={wayOn(1, besideAtWork(chapter, 1))}>
          {playlist.value ? text().next : ownWay}
          <Icon name="next" />
        </a>
      </div>
      <div class="card stack">
        <div class="segmented">
          {all.map((other) => (
            <button
              key={other.name}
              type="button"
              aria-pressed={other === recipe}
              onClick={() => setRecipe(other)}
            >
              {other.name}
            </button>
          ))}
        </div>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
        <section key={recipe.name} class="scroll" tabIndex={0} aria-label={recipe.name}>
          {recipe.files.map(({ path, language }) => (
            <figure key={path}>
              <figcaption>{path}</figcaption>
              <pre>
                <Code language={language as CodeLanguage}>{FILES[`../../../${path}`] ?? ""}</Code>
              </pre>
            </figure>
          ))}
        </section>
      </div>
    </div>
  );
}
