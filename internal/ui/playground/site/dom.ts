// Builds elements. Strings become text nodes and never markup.
import type { Span } from "./protocol";

type Child = Node | string | false | undefined;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

export function button(label: string, onclick: () => void, className = ""): HTMLButtonElement {
  return element("button", { type: "button", className, onclick }, label);
}

/** Returns an element that index.html is known to have. */
export function find<Found extends Element>(selector: string, type: new () => Found): Found {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

export function spans(text: Span[]): HTMLElement[] {
  return text.map((span) => element("span", { className: span.role ?? "" }, span.text));
}

/** Shows what backquotes enclose as code. */
export function inline(text: string): (Node | string)[] {
  return text.split("`").map((part, i) => (i % 2 ? element("code", {}, part) : part));
}

/** Shows a remark above everything else, or none. */
export function notify(...parts: (Node | string)[]): void {
  const notice = find("#notice", HTMLElement);
  notice.replaceChildren(...parts);
  notice.hidden = parts.length === 0;
}
