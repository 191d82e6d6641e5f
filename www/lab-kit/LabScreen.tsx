// The frame around every lab: reads the link, then shows the tabs, the question and a view.
import { text } from "#messages/lab-kit";
import { text as studyText } from "#messages/study";
import "./lab.css";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Problem } from "#core";
import { problemOf } from "../platform/core/protocol";
import { href, keyword, navigate, route, withChanges } from "../platform/route";
import { BadLink, unknownValue } from "../ui/BadLink";
import { ParamLabels } from "../ui/param-labels";
import type { Screen } from "../ui/screen";
import { linkedTimeUs } from "./cue";
import { LABS_SCREEN, LabSwitch, Tabs } from "./LabNav";
import { type LabPage, type Session, SMALL_KEY, type Tab } from "./page";
import { controlLabel } from "./param-text";
import { linkedParam, linkNames, openSession } from "./session";

const SWITCH = ["on", "off"];

export function labScreen(page: LabPage, pages: LabPage[]): Screen {
  const labelOf = (name: string): string | undefined => linkedLabel(page, name);
  return {
    name: page.name,
    parent: page.parent ?? LABS_SCREEN,
    title: () => page.text().title,
    reads: () => linkNames(page),
    isText: (name) => linkedParam(page, name)?.kind.type === "text",
    Component: () => (
      <ParamLabels.Provider value={labelOf}>
        <LabScreen page={page} pages={pages} />
      </ParamLabels.Provider>
    ),
  };
}

/** The label of the control that a name in a link stands for. */
function linkedLabel(page: LabPage, name: string): string | undefined {
  const param = linkedParam(page, name);
  if (param) return controlLabel(page, param.name, /^([ab])\./.exec(name)?.[1]);
  if (name === "seed") return text().seed;
  return name === "runs" ? studyText().runs : undefined;
}

export function readLabLink(
  page: LabPage,
  query: URLSearchParams,
): { session: Session; view: Tab } | { problem: Problem } {
  const viewName = keyword(query, "view") ?? page.tabs[0]?.name ?? "";
  const view = page.tabs.find(({ name }) => name === viewName);
  if (!view)
    return {
      problem: unknownValue(
        "view",
        viewName,
        page.tabs.map(({ name }) => name),
      ),
    };
  if (Number.isNaN(linkedTimeUs(query))) {
    return { problem: unknownValue("t", query.get("t") ?? "", ["end", "0", "2.5", "…"]) };
  }
  const small = (view.keys?.includes(SMALL_KEY) && keyword(query, SMALL_KEY)) || "on";
  if (!SWITCH.includes(small)) return { problem: unknownValue(SMALL_KEY, small, SWITCH) };
  try {
    return { session: openSession(page, query, view.small && small === "on"), view };
  } catch (error) {
    const problem = problemOf(error);
    if (problem) return { problem };
    throw error;
  }
}

function LabScreen({ page, pages }: { page: LabPage; pages: LabPage[] }): JSX.Element {
  const { query } = route.value;
  const opened = useMemo(() => readLabLink(page, query), [query]);
  if ("problem" in opened) return <BadLink problem={opened.problem} screen={page.name} />;

  const { session, view } = opened;
  const { presets, title } = page.text();
  return (
    <>
      <div class="lab-head">
        <LabSwitch page={page} pages={pages} />
        <Tabs session={session} view={view} pages={pages} />
        {session.lab.presets.length > 1 && !view.standalone && <PresetPicker session={session} />}
        <h1>{view.heading?.() ?? presets[session.link.preset]?.question ?? title}</h1>
      </div>
      <view.Component key={view.name} session={session} />
    </>
  );
}

function PresetPicker({ session: { lab, page, link } }: { session: Session }): JSX.Element {
  const choose = (preset: string): void => {
    const view = route.peek().query.get("view");
    navigate(href(lab.name, withChanges("", { preset, view })));
  };
  return (
    <label class="preset">
      {text().preset}
      <select value={link.preset} onChange={(event) => choose(event.currentTarget.value)}>
        {link.preset === "" && (
          <option value="" disabled>
            {text().noPreset}
          </option>
        )}
        {lab.presets.map(({ name }) => (
          <option key={name} value={name}>
            {page.text().presets[name]?.name}
          </option>
        ))}
      </select>
    </label>
  );
}
