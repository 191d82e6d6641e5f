import "../../ui/syntax.css";
import "./editor.css";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { PrismEditor } from "prism-code-editor";
import { openEditor, replaceCode } from "./editor";

interface CodeEditorProps {
  code: string;
  label: string;
  /** The line of an error, counted from 1. */
  faultyLine: number | undefined;
  onChange(code: string): void;
}

/** Wrapped any narrower, code loses its shape. */
const WIDE_ENOUGH_TO_WRAP = "(width >= 30rem)";

export function CodeEditor({ code, label, faultyLine, onChange }: CodeEditorProps): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const editor = useRef<PrismEditor>(null);

  useLayoutEffect(() => {
    const opened = openEditor(box.current as HTMLElement, code);
    editor.current = opened;
    const wide = matchMedia(WIDE_ENOUGH_TO_WRAP);
    const wrap = (): void => opened.setOptions({ wordWrap: wide.matches });
    wrap();
    wide.addEventListener("change", wrap);
    return () => wide.removeEventListener("change", wrap);
  }, []);

  useLayoutEffect(() => {
    const opened = editor.current as PrismEditor;
    // Code that we are given is no edit of the learner's.
    opened.options.onUpdate = undefined;
    if (code !== opened.value) replaceCode(opened, code);
  }, [code]);

  useLayoutEffect(() => {
    const { options, textarea } = editor.current as PrismEditor;
    options.onUpdate = onChange;
    textarea.ariaLabel = label;
  });

  useLayoutEffect(() => {
    // The first of `lines` holds the textarea, so a line's index is its number.
    const line = faultyLine ? editor.current?.lines[faultyLine] : undefined;
    line?.classList.add("faulty-line");
    if (line) reveal(line, (editor.current as PrismEditor).container);
    return () => line?.classList.remove("faulty-line");
  }, [faultyLine]);

  return <div ref={box} class="code-editor fill" />;
}

/** Scrolls the editor alone: on a phone, `scrollIntoView` would pull the page off the verdict. */
function reveal({ offsetTop, offsetHeight }: HTMLElement, scroller: HTMLElement): void {
  const { scrollTop, clientHeight } = scroller;
  const isInView =
    offsetTop >= scrollTop && offsetTop + 2 * offsetHeight <= scrollTop + clientHeight;
  if (!isInView) scroller.scrollTop = offsetTop - clientHeight / 2;
}
