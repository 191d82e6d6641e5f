import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { parts } from "../../platform/core/parts";
import type { Editor, EditorProps } from "./editor";

export function CodeEditor(props: EditorProps): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const editor = useRef<Editor>(null);
  const latest = useRef(props);
  latest.current = props;

  useEffect(() => {
    void parts.loadEditor().then((loaded) => {
      const { createEditor } = loaded as typeof import("./editor");
      if (box.current) editor.current = createEditor(box.current, latest.current);
    });
    return () => editor.current?.destroy();
  }, []);
  useLayoutEffect(() => editor.current?.update(props));

  return <div ref={box} class="code-editor fill" />;
}
