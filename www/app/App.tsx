import "./app.css";
import type { JSX } from "preact";
import { useEffect, useErrorBoundary, useRef } from "preact/hooks";
import { route } from "../platform/route";
import { AssignmentBar } from "../screens/homework/AssignmentBar";
import { BadLink } from "../ui/BadLink";
import { Failure } from "../ui/Failure";
import type { Screen } from "../ui/screen";
import { Header } from "./Header";
import { linkProblem } from "./links";
import { screenNamed, sectionOf } from "./screens";
import { UnsavedNotice } from "./UnsavedNotice";

export function App(): JSX.Element {
  const { screen: name, query } = route.value;
  const screen = screenNamed(name);
  const main = useRef<HTMLElement>(null);
  const title = screen?.title();

  useEffect(() => {
    document.title = title ? `${title} · Riprova` : "Riprova";
  }, [title]);
  useEffect(() => {
    if (route.peek().visit === 0) return;
    // A screen reader then starts from the new screen, and Tab skips the header.
    main.current?.focus({ preventScroll: true });
    main.current?.scrollTo(0, 0);
    scrollTo(0, 0);
  }, [name]);

  return (
    <div class="app" data-embed={query.has("embed") || undefined}>
      <Header current={sectionOf(name)} />
      <AssignmentBar />
      <UnsavedNotice />
      <main ref={main} tabIndex={-1}>
        <Content key={name} screen={screen} />
      </main>
    </div>
  );
}

function Content({ screen }: { screen: Screen | undefined }): JSX.Element | undefined {
  const [error] = useErrorBoundary();
  if (error) return <Failure error={error} />;
  const problem = linkProblem(route.value);
  if (problem) return <BadLink problem={problem} screen={screen?.name ?? ""} />;
  return screen && <screen.Component />;
}
