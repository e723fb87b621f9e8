// What the type checker tells the editor: mistakes, completions, and the meaning of a name.
import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import type { EditorState, Extension } from "@codemirror/state";
import { type EditorView, hoverTooltip, type Tooltip } from "@codemirror/view";
import { element, inline } from "./dom";
import { codeBlock } from "./highlight";
import type { Declaration, Diagnostic, Exercise, Question, Reply } from "./protocol";
import { Runner } from "./runner";

/** How many milliseconds a question may take before the next gets its turn. */
const patience = 20_000;

/** Has a worker of its own, so that it answers while a program runs. */
export class Assistant {
  exercise: Exercise | undefined;
  private runner: Runner | undefined;
  private queue: Promise<unknown>;

  readonly extensions: Extension = [
    autocompletion({ override: [(context) => this.complete(context)], icons: false }),
    hoverTooltip((view, offset, side) => this.describe(view, side < 0 ? offset - 1 : offset)),
  ];

  /** It waits for its start, so as not to slow the first run down. */
  constructor(start: Promise<unknown>) {
    this.queue = start;
  }

  async lint(view: EditorView): Promise<Diagnostic[]> {
    const { doc } = view.state;
    return (await this.ask("lint", view.state, 0, () => view.state.doc !== doc)).diagnostics ?? [];
  }

  private async complete(context: CompletionContext): Promise<CompletionResult | null> {
    const { state, pos, explicit } = context;
    if (state.readOnly || (!explicit && (!context.matchBefore(/\.\w*|\w{2,}/) || isKeyword(state, pos)))) return null;
    const { word } = await this.ask("complete", state, pos, () => context.aborted);
    if (!word) return null;
    const typed = state.sliceDoc(...word.range);
    return {
      from: word.range[0],
      options: word.declarations.map((declaration) => ({ label: declaration.name, info: () => documentation([declaration]) })),
      validFor: (text, _from, to, now) => text.startsWith(typed) && /^\w*$/.test(text) && !isKeyword(now, to),
    };
  }

  private async describe(view: EditorView, offset: number): Promise<Tooltip | null> {
    const { doc } = view.state;
    const { word } = await this.ask("describe", view.state, offset, () => view.state.doc !== doc);
    if (!word || view.state.doc !== doc) return null;
    return { pos: word.range[0], end: word.range[1], create: () => ({ dom: documentation(word.declarations, word.type) }) };
  }

  /** Questions take turns. One that nobody waits for any more gets an empty reply. */
  private ask(action: Question, state: EditorState, offset: number, isStale: () => boolean): Promise<Reply> {
    const request = { action, text: state.doc.toString(), offset, exercise: this.exercise };
    const put = (answer: (reply: Reply) => void): void => {
      if (isStale()) return answer({});
      const runner = (this.runner ??= new Runner());
      const deadline = window.setTimeout(() => runner.abandon(), patience);
      runner.start(request, (reply) => {
        clearTimeout(deadline);
        answer(reply);
      });
    };
    const reply = this.queue.then(() => new Promise<Reply>(put));
    this.queue = reply;
    return reply;
  }
}

/** Enter after `for` must start a new line, and not pick `foreach`. */
function isKeyword(state: EditorState, end: number): boolean {
  const token = syntaxTree(state).resolveInner(end, -1);
  return token.name === "keyword" && state.sliceDoc(token.from - 1, token.from) !== ".";
}

function documentation(declarations: Declaration[], type?: string): HTMLElement {
  const parts = declarations.flatMap(({ signature, doc = "" }) => [
    codeBlock(signature),
    ...doc.split(/\{\{\{|\}\}\}/).map((part, i) => (i % 2 ? codeBlock(part.replace(/^\n/, "")) : element("p", {}, ...inline(part.trim())))),
  ]);
  const isNews = type !== undefined && !declarations.some(({ signature }) => signature.endsWith(`: ${type}`));
  return element("div", { className: "documentation" }, isNews && element("p", {}, "Here it gives ", element("code", {}, type)), ...parts);
}
