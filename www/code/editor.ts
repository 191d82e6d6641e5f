// The only module that imports CodeMirror. It is evaluated when the code lab first opens.
import {
  history,
  historyKeymap,
  indentLess,
  indentMore,
  isolateHistory,
  standardKeymap,
} from "@codemirror/commands";
import { Compartment, EditorState, type Extension, Transaction } from "@codemirror/state";
import { type Command, Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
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
    tokens(doc.toString()).map(({ kind, from, to }) =>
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
        { key: "Tab", run: indentMore, shift: indentLess },
        // Ctrl+Enter runs the code, anywhere on the screen.
        { key: "Mod-Enter", run: () => true },
        ...standardKeymap,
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
