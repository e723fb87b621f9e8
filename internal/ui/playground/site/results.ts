// The pane that shows what a program did.
import { button, element, find, inline, spans } from "./dom";
import { Output } from "./output";
import type { Diagnostic, Outcome, Remark, Reply, Span } from "./protocol";

interface Actions {
  goTo(offset: number): void;
  replay(token: string, title: string): void;
}

export class Results {
  private readonly status = find("#status", HTMLElement);
  private readonly pane = find("#result", HTMLElement);
  private output: Output | undefined;
  /** The latest diagnostic that came after output, which would otherwise push it out of view. */
  private report: HTMLElement | undefined;

  constructor(private readonly actions: Actions) {}

  say(text: string, role = ""): void {
    Object.assign(this.status, { textContent: text, className: role });
  }

  /** Returns a function that brings back what the status says now. */
  keepStatus(): () => void {
    const { textContent, className } = this.status;
    return () => this.say(textContent, className);
  }

  clear(placeholder = ""): void {
    this.pane.replaceChildren();
    this.output = this.report = undefined;
    if (placeholder) this.add(element("p", { className: "faint" }, ...inline(placeholder)));
  }

  add(...parts: HTMLElement[]): void {
    this.pane.append(...parts);
  }

  /** Brings the results into view, where they lie below the editor. */
  reveal(): void {
    find("#results", HTMLElement).scrollIntoView({ block: "nearest" });
    this.report?.firstElementChild?.scrollIntoView({ block: "nearest" });
  }

  show(reply: Reply): void {
    if (reply.output) this.print(reply.output, reply.dropped);
    if (reply.end || reply.wantsInput || reply.diagnostics) this.output?.draw();
    if (reply.conclusion) this.add(element("pre", { className: "conclusion" }, ...spans(reply.conclusion)));
    if (reply.diagnostics) {
      const shown = reply.diagnostics.map((diagnostic) => this.diagnostic(diagnostic));
      this.add(...shown);
      if (this.output && shown[0]) {
        this.report = shown[0];
        this.pane.scrollTop += shown[0].getBoundingClientRect().top - this.pane.getBoundingClientRect().top - this.pane.clientHeight / 4;
      }
      this.output = undefined;
    }
    reply.outcomes?.forEach((outcome) => this.add(this.outcome(outcome)));
  }

  print(text: Span[], dropped = false): void {
    const output = (this.output ??= new Output(this.pane));
    output.append(text, dropped);
  }

  private diagnostic(diagnostic: Diagnostic): HTMLElement {
    const { severity, notes = [], steps, hint } = diagnostic;
    const role = { error: "bad", warning: "doubtful", note: "accent" }[severity];
    const label = (text: string, className: string): HTMLElement => element("b", { className }, `${text}: `);
    return element(
      "div",
      { className: "diagnostic" },
      this.remark(diagnostic, label(severity, role)),
      ...notes.map((note) => this.remark(note)),
      steps && element("ol", {}, ...steps.map((step) => element("li", {}, this.remark(step)))),
      hint && this.remark({ message: hint }, label("hint", "good")),
    );
  }

  private remark({ message, place }: Remark, label?: HTMLElement): HTMLElement {
    const remark = element("div", {}, element("p", {}, label, ...inline(message)));
    if (!place) return remark;
    const { range, excerpt } = place;
    const where = range ? button(place.label, () => this.actions.goTo(range[0]), "quiet") : element("span", { className: "faint" }, place.label);
    remark.append(element("div", { className: "excerpt" }, where, element("pre", {}, excerpt[0], element("mark", {}, excerpt[1]), excerpt[2])));
    return remark;
  }

  private outcome(outcome: Outcome): HTMLElement {
    const replay = outcome.replay && button("Timeline", () => this.actions.replay(outcome.replay, outcome.heading[0]?.text ?? "Timeline"));
    return element(
      "section",
      { className: "outcome" },
      element("div", { className: "toolbar" }, element("h3", {}, ...spans(outcome.heading)), replay),
      outcome.output && element("pre", {}, ...spans(outcome.output)),
      ...(outcome.story ?? []).map((line) => element("p", { className: "story" }, ...inline(line))),
      ...(outcome.diagnostics ?? []).map((diagnostic) => this.diagnostic(diagnostic)),
    );
  }
}
