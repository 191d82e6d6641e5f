import "./app.css";
import type { JSX } from "preact";
import { useEffect, useErrorBoundary, useRef } from "preact/hooks";
import { LANGUAGES } from "../i18n/language";
import { keyword, route } from "../platform/route";
import { BadLink, unknownValue } from "../ui/BadLink";
import { Failure } from "../ui/Failure";
import type { Screen } from "../ui/screen";
import { Header } from "./Header";
import { SCREENS } from "./screens";
import { UnsavedNotice } from "./UnsavedNotice";

export function App(): JSX.Element {
  const { screen: name, query } = route.value;
  const screen = SCREENS.find((known) => known.name === name);
  const main = useRef<HTMLElement>(null);
  const title = screen?.title();

  useEffect(() => {
    document.title = title ? `${title} · Riprova` : "Riprova";
  }, [title]);
  useEffect(() => {
    // A screen reader then starts from the new screen, and Tab skips the header.
    if (route.peek().visit > 0) main.current?.focus();
  }, [name]);

  return (
    <div class="app" data-embed={query.has("embed") || undefined}>
      <Header current={screen?.parent ?? screen?.name} />
      <UnsavedNotice />
      <main ref={main} tabIndex={-1}>
        <Content key={name} screen={screen} />
      </main>
    </div>
  );
}

function Content({ screen }: { screen: Screen | undefined }): JSX.Element {
  const [error] = useErrorBoundary();
  const lang = keyword(route.value.query, "lang");
  if (error) return <Failure error={error} />;
  if (!screen) {
    const names = SCREENS.map(({ name }) => name).filter(Boolean);
    return <BadLink problem={unknownValue("lab", route.value.screen, names)} screen="" />;
  }
  if (lang !== undefined && !LANGUAGES.some((known) => known === lang)) {
    return <BadLink problem={unknownValue("lang", lang, LANGUAGES)} screen={screen.name} />;
  }
  return <screen.Component />;
}
