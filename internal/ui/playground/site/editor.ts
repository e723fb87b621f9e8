// The editor.
import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic as Underline, linter, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Text, Transaction } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import type { Assistant } from "./assistant";
import { element, inline } from "./dom";
import { highlighter, language } from "./highlight";
import type { Diagnostic, Remark } from "./protocol";

/** How many milliseconds after the last key the text is checked. */
const lintDelay = 500;

function underlines({ severity, notes = [], steps = [], hint, ...remark }: Diagnostic): Underline[] {
  const underline = ({ message, place }: Remark, severity: Underline["severity"], hint?: string): Underline[] => {
    const renderMessage = (): Node => element("span", {}, ...inline(message), hint && element("p", { className: "faint" }, ...inline(`hint: ${hint}`)));
    return place?.range ? [{ from: place.range[0], to: place.range[1], severity, message, renderMessage }] : [];
  };
  const level = severity === "note" ? "info" : severity;
  return [...underline(remark, level, hint), ...steps.flatMap((step) => underline(step, level)), ...notes.flatMap((note) => underline(note, "info"))];
}

export class Editor {
  private readonly view: EditorView;
  /** What the checker and the latest run have said, each of the text as it then was. */
  private readonly said = new Map<"checker" | "run", { doc: Text; diagnostics: Diagnostic[] }>();

  constructor(
    parent: HTMLElement,
    private readonly assistant: Assistant,
    private readonly onChange: (text: string, isFollowing: boolean) => void,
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
      // A warning could give a prediction away.
      readOnly ? [] : linter(() => this.lint(), { delay: lintDelay }),
      this.assistant.extensions,
      highlightActiveLineGutter(),
      highlightSpecialChars(),
      history(),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, { key: "Tab", run: acceptCompletion }, indentWithTab]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Program" }),
      EditorState.readOnly.of(readOnly),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) this.onChange(this.text, update.transactions.every((t) => t.annotation(Transaction.remote)));
      }),
    ];
    this.view.setState(EditorState.create({ doc: text, extensions }));
    this.view.scrollDOM.scrollTo(0, 0);
  }

  /** Changes the text in one step that can be undone. */
  replace(text: string): void {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text }, annotations: isolateHistory.of("full") });
  }

  /** Takes over the text of another tab. Only the part that differs changes, so the cursor and Undo keep their places. */
  follow(text: string): void {
    const own = this.text;
    const shortest = Math.min(own.length, text.length);
    let [start, end] = [0, 0];
    while (start < shortest && own[start] === text[start]) start++;
    while (end < shortest - start && own.at(-1 - end) === text.at(-1 - end)) end++;
    this.view.dispatch({
      changes: { from: start, to: own.length - end, insert: text.slice(start, text.length - end) },
      annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
    });
  }

  /** Underlines the places that a run's diagnostics speak of. */
  mark(diagnostics: Diagnostic[]): void {
    this.said.set("run", { doc: this.view.state.doc, diagnostics });
    this.view.dispatch(setDiagnostics(this.view.state, this.underlines()));
  }

  private async lint(): Promise<Underline[]> {
    const { doc } = this.view.state;
    this.said.set("checker", { doc, diagnostics: await this.assistant.lint(this.view) });
    return this.underlines();
  }

  /** A run repeats what the checker has said, and that is shown once. */
  private underlines(): Underline[] {
    const all = [...this.said.values()].flatMap(({ doc, diagnostics }) => (doc === this.view.state.doc ? diagnostics.flatMap(underlines) : []));
    return [...new Map(all.map((underline) => [`${underline.from} ${underline.message}`, underline])).values()];
  }

  goTo(offset: number): void {
    this.view.dispatch({ selection: { anchor: Math.min(offset, this.view.state.doc.length) }, scrollIntoView: true });
    this.view.focus();
  }
}
