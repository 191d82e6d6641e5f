// `#/code?exercise=…`: the task, the editor and the grade, side by side.
import "../../lab-kit/lab.css";
import "./code.css";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { type Exercise, exercises } from "#core";
import { text } from "#messages/code";
import { text as homeworkText } from "#messages/homework";
import { href, keyword, route } from "../../platform/route";
import { BadLink, unknownValue } from "../../ui/BadLink";
import { Icon } from "../../ui/Icon";
import type { Screen } from "../../ui/screen";
import { LiveLink } from "../live/LiveLink";
import { Bench, LINK_VERSION } from "./Bench";
import { draftOf } from "./drafts";
import { exerciseText } from "./exercises";
import { Guide } from "./Guide";

export const codeScreen: Screen = {
  name: "code",
  title: () => text().title,
  reads: () => ["exercise", "code", "v"],
  isText: (name) => name === "code",
  Component: CodeScreen,
};

function CodeScreen(): JSX.Element {
  const { query, visit } = route.value;
  const all = useMemo<Exercise[]>(exercises, []);
  const wanted = keyword(query, "exercise") ?? all[0]?.name ?? "";
  const exercise = all.find(({ name }) => name === wanted);
  const version = keyword(query, "v") ?? LINK_VERSION;
  const linked = query.get("code")?.replace(/\r\n?/g, "\n");

  if (!exercise) {
    const names = all.map(({ name }) => name);
    return <BadLink problem={unknownValue("exercise", wanted, names)} screen="code" />;
  }
  if (version !== LINK_VERSION) {
    return (
      <BadLink problem={{ type: "unknown-version", value: version.slice(0, 60) }} screen="code" />
    );
  }
  return (
    <>
      <div class="lab-head code-head">
        <a class="button live-link" href={href("hand-in")}>
          {homeworkText().handIn.title}
        </a>
        <LiveLink />
        <nav class="segmented tabs" aria-label={text().exercises}>
          {all.map(({ name }) => (
            <a
              key={name}
              href={href("code", `exercise=${name}`)}
              aria-current={name === wanted ? "page" : undefined}
            >
              {exerciseText(name).tab}
              {draftOf(name).value.passed && (
                <span data-tone="good" class="term" role="img" aria-label={text().passed}>
                  {" "}
                  <Icon name="check" />
                </span>
              )}
            </a>
          ))}
        </nav>
        <h1>{exerciseText(wanted).heading}</h1>
      </div>
      <div class="code-lab" key={`${wanted} ${visit}`}>
        <Guide exercise={wanted} />
        <Bench exercise={exercise} linked={linked} />
      </div>
    </>
  );
}
