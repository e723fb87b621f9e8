// The text of the course: its contents page, and the lesson, choices and hints of each exercise.
import { button, element, inline } from "./dom";
import { codeBlock } from "./highlight";
import type { Progress } from "./progress";
import type { Choice, Exercise, Prose, Verdict } from "./protocol";

export function addressOf(exercise: Exercise): string {
  return `#course=${encodeURIComponent(exercise.name)}`;
}

/** Gathers items under their titles, in the order in which those first appear. */
export function grouped<Item>(items: Item[], titleOf: (item: Item) => string): [string, Item[]][] {
  return [...new Set(items.map(titleOf))].map((title) => [title, items.filter((item) => titleOf(item) === title)]);
}

function prose(html: Prose): Element[] {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const block of content.querySelectorAll("pre")) block.replaceWith(codeBlock(block.textContent));
  return [...content.children];
}

function link(label: string, href: string, className = ""): HTMLElement {
  return element("a", { href, className }, label);
}

export function contents(progress: Progress): Element[] {
  const { course, solved, firstUnsolved } = progress;
  const entry = (exercise: Exercise): HTMLElement =>
    element(
      "li",
      { value: course.exercises.indexOf(exercise) + 1 },
      element("a", { href: addressOf(exercise) }, ...inline(exercise.title)),
      progress.isSolved(exercise) ? element("span", { className: "good" }, " ✓ solved") : element("span", { className: "faint" }, ` ${exercise.kind}`),
    );
  return [
    element("h2", {}, course.title),
    ...prose(course.intro),
    element(
      "p",
      { className: "toolbar" },
      firstUnsolved && link(solved ? "Continue" : "Start", addressOf(firstUnsolved), "button primary"),
      element("progress", { max: course.exercises.length, value: solved, ariaLabel: "Exercises solved" }),
      `${solved} of ${course.exercises.length} solved`,
    ),
    ...grouped(course.exercises, ({ chapter }) => chapter).flatMap(([title, exercises]) => [
      element("h3", {}, title),
      element("ol", {}, ...exercises.map(entry)),
    ]),
  ];
}

function describe(choice: Choice): HTMLElement {
  const ending = { hang: "hangs", failure: "fails" }[choice.end];
  const lines = choice.lines?.map((line) => element("code", {}, line)) ?? [element("em", {}, "prints nothing")];
  return element("span", { className: "lines" }, ...lines, ending && element("em", {}, `and ${ending}`));
}

export class Lesson {
  /** What stands beside the program, and what stands below it. */
  readonly text: Element[];
  readonly question = element("div");
  private readonly hints = element("div");
  private readonly verdict = element("div", { role: "status" });
  private readonly help = button("", () => this.giveHelp());

  constructor(
    readonly exercise: Exercise,
    private readonly progress: Progress,
    check: () => void,
  ) {
    const all = progress.course.exercises;
    const index = all.indexOf(exercise);
    const [previous, next] = [all[index - 1], all[index + 1]];
    this.text = [
      element("p", { className: "place" }, `${exercise.chapter} · ${index + 1} of ${all.length}`),
      element("h2", {}, ...inline(exercise.title)),
      ...prose(exercise.lesson),
      element("div", { className: "task" }, element("h3", {}, exercise.kind === "predict" ? "Predict" : exercise.illTyped ? "Mend" : "Repair"), ...prose(exercise.task)),
      this.hints,
      this.help,
      element(
        "nav",
        { className: "toolbar steps", ariaLabel: "Exercises" },
        previous && link("← Previous", addressOf(previous)),
        link("Contents", "#course"),
        next && link("Next →", addressOf(next)),
      ),
    ];
    if (exercise.choices) this.question.append(this.choices(exercise.choices, check));
    this.question.append(this.verdict);
    this.showHelp();
  }

  /** The letters of the choices that are picked. */
  get answer(): string {
    return [...this.question.querySelectorAll<HTMLInputElement>("input:checked")].map((box) => box.value).join("");
  }

  /** Shows how an attempt went, or nothing. */
  judged(verdict?: Verdict): void {
    this.verdict.replaceChildren();
    if (!verdict) return;
    const box = element("div", { className: `verdict ${verdict.passed ? "passed" : "failed"}` }, element("p", {}, ...inline(verdict.summary)));
    if (verdict.passed) {
      const all = this.progress.course.exercises;
      const next = all[all.indexOf(this.exercise) + 1];
      box.append(...prose(this.exercise.why), link(next ? "Next exercise" : "Contents", next ? addressOf(next) : "#course", "button primary"));
    }
    this.verdict.append(box);
  }

  private choices(choices: Choice[], check: () => void): HTMLElement {
    const picked = this.progress.get(this.exercise, "answer");
    const onchange = (): void => {
      this.progress.set(this.exercise, "answer", this.answer);
      this.judged();
    };
    const boxes = choices.map((choice, i) => {
      const value = letter(i);
      const box = element("input", { type: "checkbox", value, checked: picked.includes(value), onchange });
      return element("label", {}, box, element("b", {}, value), describe(choice));
    });
    const submit = button("Check my answer", check, "primary");
    return element("fieldset", { className: "choices" }, element("legend", {}, "Pick every outcome that can happen"), ...boxes, submit);
  }

  private get helped(): number {
    return Number(this.progress.get(this.exercise, "hints")) || 0;
  }

  private giveHelp(): void {
    this.progress.set(this.exercise, "hints", String(this.helped + 1));
    this.showHelp();
    (this.hints.lastElementChild as HTMLElement | null)?.focus();
  }

  /** Hints come one at a time, and the solution after the last. */
  private showHelp(): void {
    const { hints, solution, choices = [] } = this.exercise;
    const box = (title: string, parts: Element[]): HTMLElement =>
      element("div", { className: "hint", tabIndex: -1 }, element("h3", {}, title), ...parts);
    this.hints.replaceChildren(...hints.slice(0, this.helped).map((hint, i) => box(`Hint ${i + 1}`, prose(hint))));
    this.help.textContent = this.helped < hints.length ? `Hint ${this.helped + 1} of ${hints.length}` : "Show the solution";
    this.help.hidden = this.helped > hints.length;
    if (this.help.hidden) {
      const letters = choices.flatMap((choice, i) => (choice.possible ? [letter(i)] : []));
      this.hints.append(box("Solution", [solution ? codeBlock(solution.text) : element("p", {}, `Pick ${letters.join(" and ")}.`)]));
    }
  }
}

function letter(index: number): string {
  return String.fromCharCode("a".charCodeAt(0) + index);
}
