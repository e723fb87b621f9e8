// What a program prints. However fast that comes, the page draws only the end of it, and rests between two drawings.
import { element, spans } from "./dom";
import type { Span } from "./protocol";

/** The last so many characters are kept. */
const maxCharacters = 40_000;

/** The shortest rest, in milliseconds, and how many times longer than a drawing the rest after it is. */
const shortestRest = 30;
const restFactor = 4;

export class Output {
  private readonly block = element("pre", { className: "output" });
  private text: Span[] = [];
  private cut = false;
  private timer: number | undefined;
  private rest = 0;

  constructor(private readonly pane: HTMLElement) {
    pane.append(this.block);
  }

  /** Adds text which, if something was dropped before it, replaces all earlier text. */
  append(text: Span[], dropped: boolean): void {
    const all = dropped ? text : [...this.text, ...text];
    let excess = all.reduce((size, span) => size + span.text.length, 0) - maxCharacters;
    this.cut ||= dropped || excess > 0;
    this.text = all.flatMap((span) => {
      const kept = span.text.slice(Math.max(excess, 0));
      excess -= span.text.length;
      return kept ? [{ ...span, text: kept }] : [];
    });
    this.timer ??= window.setTimeout(() => this.draw(), this.rest);
  }

  draw(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    const { pane, block } = this;
    const started = performance.now();
    const following = pane.scrollTop + pane.clientHeight >= pane.scrollHeight - 8;
    block.replaceChildren(...spans(this.text));
    block.classList.toggle("cut", this.cut);
    const bottom = pane.scrollHeight;
    if (following && block === pane.lastElementChild) pane.scrollTop = bottom;
    this.rest = Math.max(shortestRest, restFactor * (performance.now() - started));
  }
}
