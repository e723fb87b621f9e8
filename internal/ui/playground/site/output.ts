// What a program prints. However fast that comes, the page draws only the end of it, and rests between two drawings.
import { element, spans } from "./dom";
import type { Span } from "./protocol";

/** About this many characters are kept, in at most this many pieces. */
const maxCharacters = 40_000;
const maxPieces = 2000;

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
    let size = 0;
    this.text = all
      .slice(-maxPieces)
      .reverse()
      .filter((span, i) => (size += span.text.length) <= maxCharacters || i === 0)
      .reverse();
    this.cut ||= dropped || this.text.length < all.length;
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
