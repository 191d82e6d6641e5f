// The only module that imports CodeMirror. It is evaluated when the code lab first opens.
//
// The browser moves the caret and deletes. CodeMirror's commands for that, and for indenting,
// would bring in its whole parser framework.
import {
  cursorDocEnd,
  cursorDocStart,
  history,
  historyKeymap,
  isolateHistory,
  selectAll,
} from "@codemirror/commands";
import { Compartment, EditorState, type Extension, Transaction } from "@codemirror/state";
import { type Command, Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { CODE_CHARS_MAX } from "./limit";
import { tokens } from "./tokens";

export interface EditorProps {
  code: string;
  label: string;
  /** The line of an error, counted from 1. */
  faultyLine: number | undefined;
  onChange(code: string): void;
}

export interface Editor {
  update(props: EditorProps): void;
  destroy(): void;
}

const INDENT = "  ";

const colours = EditorView.decorations.compute(["doc"], ({ doc }) =>
  Decoration.set(
    tokens(doc.sliceString(0, CODE_CHARS_MAX)).map(({ kind, from, to }) =>
      Decoration.mark({ class: `token-${kind}` }).range(from, to),
    ),
  ),
);

const newLine: Command = (view) => {
  const { from, to } = view.state.selection.main;
  const line = view.state.doc.lineAt(from);
  const before = line.text.slice(0, from - line.from);
  const indent = `\n${/^\s*/.exec(before)?.[0]}`;
  const opened = /[{[(]\s*$/.test(before);
  const insert = opened ? indent + INDENT : indent;
  const closing = opened && /[}\])]/.test(view.state.sliceDoc(to, to + 1)) ? indent : "";
  const changes = { from, to, insert: insert + closing };
  view.dispatch({
    changes,
    selection: { anchor: from + insert.length },
    scrollIntoView: true,
    userEvent: "input",
  });
  return true;
};

const shiftLines =
  (right: boolean): Command =>
  (view) => {
    const { doc, selection } = view.state;
    const { from, to } = selection.main;
    const specs = [];
    for (
      let number = doc.lineAt(from).number;
      number <= doc.lineAt(Math.max(from, to - 1)).number;
      number++
    ) {
      const { from, text } = doc.line(number);
      const removed = /^( {1,2}|\t)/.exec(text)?.[0].length ?? 0;
      specs.push(right ? { from, insert: INDENT } : { from, to: from + removed });
    }
    const changes = view.state.changes(specs);
    view.dispatch({ changes, selection: selection.map(changes, 1), userEvent: "input.indent" });
    return true;
  };

/** A closing brace typed on an empty line steps back out. */
const outdent = EditorView.inputHandler.of((view, from, to, insert) => {
  const before = view.state.sliceDoc(view.state.doc.lineAt(from).from, from);
  if (insert !== "}" || before.trim() || !before.endsWith(INDENT)) return false;
  view.dispatch({ changes: { from: from - INDENT.length, to, insert }, userEvent: "input.type" });
  return true;
});

export function createEditor(parent: HTMLElement, initial: EditorProps): Editor {
  let props = initial;
  const changing = new Compartment();
  const fromProps = (): Extension => [
    EditorView.contentAttributes.of({ "aria-label": props.label, tabindex: "0" }),
    EditorView.decorations.compute(["doc"], ({ doc }) => {
      const { faultyLine } = props;
      if (!faultyLine || faultyLine > doc.lines) return Decoration.none;
      return Decoration.set(
        Decoration.line({ class: "faulty-line" }).range(doc.line(faultyLine).from),
      );
    }),
  ];

  const view = new EditorView({
    parent,
    doc: props.code,
    extensions: [
      lineNumbers(),
      history(),
      colours,
      outdent,
      EditorView.lineWrapping,
      EditorState.tabSize.of(2),
      changing.of(fromProps()),
      keymap.of([
        { key: "Enter", run: newLine, shift: newLine },
        { key: "Tab", run: shiftLines(true), shift: shiftLines(false) },
        // It runs the code, and must not add a line as well.
        { key: "Mod-Enter", run: () => true },
        // Only the lines in view are in the document, so the browser cannot do these.
        { key: "Mod-a", run: selectAll },
        { key: "Mod-Home", mac: "Cmd-ArrowUp", run: cursorDocStart },
        { key: "Mod-End", mac: "Cmd-ArrowDown", run: cursorDocEnd },
        ...historyKeymap,
      ]),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        const given = transactions.some((change) => change.annotation(Transaction.remote));
        if (docChanged && !given) props.onChange(state.doc.toString());
      }),
    ],
  });

  return {
    update(next) {
      const previous = props;
      props = next;
      if (next.code !== previous.code && next.code !== view.state.doc.toString()) {
        view.dispatch({
          changes: { from: 0, to: view.state.doc.length, insert: next.code },
          selection: { anchor: 0 },
          scrollIntoView: true,
          annotations: [isolateHistory.of("full"), Transaction.remote.of(true)],
        });
      }
      if (next.label === previous.label && next.faultyLine === previous.faultyLine) return;
      const line =
        next.faultyLine && view.state.doc.line(Math.min(next.faultyLine, view.state.doc.lines));
      const reveal = line ? [EditorView.scrollIntoView(line.from)] : [];
      view.dispatch({ effects: [changing.reconfigure(fromProps()), ...reveal] });
    },
    destroy: () => view.destroy(),
  };
}
