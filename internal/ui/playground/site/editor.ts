// The editor, and Scala colouring for code outside it.
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { bracketMatching, indentOnInput, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { scala } from "@codemirror/legacy-modes/mode/clike";
import { type Diagnostic as Underline, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { highlightCode, tagHighlighter, tags } from "@lezer/highlight";
import { element } from "./dom";
import type { Diagnostic, Remark } from "./protocol";

const language = StreamLanguage.define(scala);

// The classes are the roles of zrepl's own reports.
const highlighter = tagHighlighter([
  { tag: tags.keyword, class: "keyword" },
  { tag: [tags.literal, tags.atom], class: "literal" },
  { tag: tags.comment, class: "faint" },
  { tag: [tags.typeName, tags.definition(tags.variableName)], class: "accent" },
]);

export function codeBlock(code: string): HTMLElement {
  const block = element("pre", { className: "code", tabIndex: 0 });
  highlightCode(
    code.trimEnd(),
    language.parser.parse(code.trimEnd()),
    highlighter,
    (text, className) => block.append(element("span", { className }, text)),
    () => block.append("\n"),
  );
  return block;
}

export class Editor {
  private readonly view: EditorView;

  constructor(
    parent: HTMLElement,
    private readonly onChange: (text: string) => void,
  ) {
    this.view = new EditorView({ parent });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Shows another document, with a history of its own. */
  open(text: string, readOnly: boolean): void {
    const extensions = [
      language,
      syntaxHighlighting(highlighter),
      lineNumbers(),
      lintGutter(),
      highlightActiveLineGutter(),
      highlightSpecialChars(),
      history(),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, indentWithTab]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Program" }),
      EditorState.readOnly.of(readOnly),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) this.onChange(this.text);
      }),
    ];
    this.view.setState(EditorState.create({ doc: text, extensions }));
    this.view.scrollDOM.scrollTo(0, 0);
  }

  /** Changes the text in one step that can be undone. */
  replace(text: string): void {
    this.mark([]);
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text }, annotations: isolateHistory.of("full") });
  }

  /** Underlines the places that diagnostics speak of. */
  mark(diagnostics: Diagnostic[]): void {
    const underline = (remarks: Remark[], severity: Underline["severity"]): Underline[] =>
      remarks.flatMap(({ message, place }) => (place?.range ? [{ from: place.range[0], to: place.range[1], severity, message }] : []));
    const underlines = diagnostics.flatMap((diagnostic) => [
      ...underline([diagnostic, ...(diagnostic.steps ?? [])], diagnostic.severity === "note" ? "info" : diagnostic.severity),
      ...underline(diagnostic.notes ?? [], "info"),
    ]);
    this.view.dispatch(setDiagnostics(this.view.state, underlines));
  }

  goTo(offset: number): void {
    this.view.dispatch({ selection: { anchor: Math.min(offset, this.view.state.doc.length) }, scrollIntoView: true });
    this.view.focus();
  }
}
