// The only module that imports CodeMirror. It is evaluated when the code lab first opens.
import {
  history,
  historyKeymap,
  indentWithTab,
  isolateHistory,
  standardKeymap,
  temporarilySetTabFocusMode,
  toggleComment,
} from "@codemirror/commands";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { Compartment, EditorState, type Extension, Transaction } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tagHighlighter, tags } from "@lezer/highlight";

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

/** Classes rather than styles, so that `code.css` can follow the page's theme. */
const colours = tagHighlighter([
  { tag: tags.comment, class: "token-comment" },
  { tag: tags.keyword, class: "token-keyword" },
  { tag: [tags.string, tags.regexp], class: "token-string" },
  { tag: [tags.number, tags.bool, tags.null], class: "token-number" },
  {
    tag: [
      tags.function(tags.variableName),
      tags.function(tags.propertyName),
      tags.function(tags.definition(tags.variableName)),
    ],
    class: "token-call",
  },
]);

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
      javascriptLanguage,
      syntaxHighlighting(colours),
      indentOnInput(),
      bracketMatching(),
      EditorView.lineWrapping,
      EditorState.tabSize.of(2),
      changing.of(fromProps()),
      keymap.of([
        // It runs the code, and must not add a line as well.
        { key: "Mod-Enter", run: () => true },
        indentWithTab,
        { key: "Escape", run: temporarilySetTabFocusMode },
        { key: "Mod-/", run: toggleComment },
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
