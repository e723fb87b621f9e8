// Scala's colours, for the editor and for code outside it.
import { StreamLanguage } from "@codemirror/language";
import { scala } from "@codemirror/legacy-modes/mode/clike";
import { highlightCode, tagHighlighter, tags } from "@lezer/highlight";
import { element } from "./dom";

export const language = StreamLanguage.define(scala);

// The classes are the roles of zrepl's own reports.
export const highlighter = tagHighlighter([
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
