// The editor: a `<textarea>` over coloured lines, from prism-code-editor, and what its keys do.
import "prism-code-editor/layout.css";
import "prism-code-editor/languages/clike";
import { createEditor, type PrismEditor } from "prism-code-editor";
import {
  defaultKeymap,
  editHistory,
  editorCommands,
  setIgnoreTab,
} from "prism-code-editor/commands";
import { cursorPosition } from "prism-code-editor/cursor";
import { highlightBracketPairs } from "prism-code-editor/highlight-brackets";
import { matchBrackets } from "prism-code-editor/match-brackets";
import { languages, tokenize } from "prism-code-editor/prism";
import { getLineBefore, insertText, setSelection } from "prism-code-editor/utils";
import { tokenizeCode } from "../../ui/tokenize";
import { CODE_CHARS_MAX } from "./limit";

const INDENT = 2;

/** Indents and comments like JavaScript. Each key colours the whole text anew, hence the limit. */
const LANGUAGE = "clike";
languages[LANGUAGE] = {
  [tokenize]: (code) => (code.length > CODE_CHARS_MAX ? [code] : tokenizeCode(code, "javascript")),
};

/** Ctrl+Enter runs the code, and must not add a line as well. */
const { "Mod+Enter": _, ...KEYS } = defaultKeymap;

export function openEditor(parent: HTMLElement, code: string): PrismEditor {
  return createEditor(
    parent,
    { language: LANGUAGE, tabSize: INDENT, value: code },
    editorCommands(KEYS),
    editHistory(),
    cursorPosition(),
    matchBrackets(false),
    highlightBracketPairs(),
    outdentClosingBrackets,
    leaveByEscapeThenTab,
  );
}

/** Replaces the text as an edit that Ctrl+Z undoes. `insertText` would take the focus. */
export function replaceCode(editor: PrismEditor, code: string): void {
  const { textarea, container } = editor;
  const edit = { inputType: "insertReplacementText" };
  textarea.dispatchEvent(new InputEvent("beforeinput", edit));
  textarea.value = code;
  textarea.dispatchEvent(new InputEvent("input", edit));
  setSelection(editor, 0);
  container.scrollTo(0, 0);
}

/** A closing bracket typed at the start of a line goes back under the line that opened it. */
function outdentClosingBrackets(editor: PrismEditor): void {
  for (const bracket of ")]}") {
    const typeOver = editor.inputCommandMap[bracket];
    editor.inputCommandMap[bracket] = (event, selection, code) => {
      if (typeOver?.(event, selection, code)) return true;
      const [start, end] = selection;
      const before = getLineBefore(code, start);
      const opening = openBracketBefore(editor, start);
      if (/\S/.test(before) || opening === undefined) return false;
      const indent = getLineBefore(code, opening).replace(/\S.*/, "");
      insertText(editor, indent + bracket, start - before.length, end);
      return true;
    };
  }
}

/** The place of the innermost bracket that is still open at `place`. */
function openBracketBefore(editor: PrismEditor, place: number): number | undefined {
  const open: number[] = [];
  for (const [, start, , , , isOpening] of editor.extensions.matchBrackets?.brackets ?? []) {
    if (start >= place) break;
    if (isOpening) open.push(start);
    else open.pop();
  }
  return open.at(-1);
}

/** Tab indents, so the keyboard needs another way out. */
function leaveByEscapeThenTab({ textarea, keyCommandMap }: PrismEditor): void {
  keyCommandMap.Escape = () => void setIgnoreTab(true);
  for (const event of ["input", "blur"]) {
    textarea.addEventListener(event, () => setIgnoreTab(false));
  }
}
