// Decides from the address what the page shows.
import catalog from "catalog";
import { Bench } from "./bench";
import { element, find, notify } from "./dom";
import { codeBlock } from "./editor";
import { addressOf, contents, grouped, Lesson } from "./lesson";
import { pack, unpack } from "./link";
import { Progress } from "./progress";
import type { Exercise, SourceFile } from "./protocol";
import { recall, remember } from "./storage";
import welcome from "./welcome.z";

const { examples, course } = catalog;
const bench = new Bench();
const progress = new Progress(course);
const picker = find("#picker", HTMLSelectElement);
const article = find("#lesson", HTMLElement);
const runButton = find("#run", HTMLButtonElement);
const shareField = find("#link", HTMLElement);

/** The exercise that is open, if one is. */
let lesson: Lesson | undefined;

const introduction = "Run shows what the program prints. Trace shows what each fiber does. Explore lists every outcome that it can have.";

function setLayout(layout: "playground" | "contents" | Exercise["kind"], title: string): void {
  const inCourse = layout !== "playground";
  document.body.dataset.layout = layout;
  document.title = `${title.replaceAll("`", "")} · zrepl`;
  find("#to-playground", HTMLElement).ariaCurrent = inCourse ? null : "page";
  find("#to-course", HTMLElement).ariaCurrent = inCourse ? "page" : null;
  find("#check", HTMLElement).hidden = layout !== "repair";
  find("#reset", HTMLElement).hidden = layout === "predict";
  find("#main-action", HTMLElement).textContent = inCourse ? "checks" : "runs";
  find("#fixed", HTMLElement).replaceChildren(...(lesson?.exercise.fixed ?? []).map(listing));
  find("#question", HTMLElement).replaceChildren(lesson?.question ?? "");
  runButton.classList.toggle("primary", !inCourse);
  article.hidden = !inCourse;
  shareField.hidden = true;
  refresh();
}

function listing(file: SourceFile): HTMLElement {
  return element("details", {}, element("summary", {}, `Read ${file.name.split("/").at(-1)}`), codeBlock(file.text));
}

/** Updates all that depends on the learner's progress. */
function refresh(): void {
  find("#score", HTMLElement).textContent = `${progress.solved}/${course.exercises.length}`;
  picker.replaceChildren(...(article.hidden ? programOptions() : exerciseOptions()));
  picker.value = location.hash;
  picker.selectedIndex = Math.max(picker.selectedIndex, 0);
  // Running a program would give its prediction away.
  const locked = lesson?.exercise.kind === "predict" && !progress.get(lesson.exercise, "tried");
  for (const id of ["#run", "#trace", "#explore"]) find(id, HTMLButtonElement).disabled = locked;
}

function titleOf(example: SourceFile): string {
  return example.name.replace(/^.*\/|\.z$/g, "").replace(/^0*(\d+)-/, "$1. ").replaceAll("-", " ");
}

function programOptions(): HTMLElement[] {
  const shared = location.hash.startsWith("#code=") ? [new Option("Shared program", location.hash)] : [];
  const groups = grouped(examples, ({ name }) => (name.includes("/") ? "Common confusions" : "Examples")).map(([label, members]) =>
    element("optgroup", { label }, ...members.map((example) => new Option(titleOf(example), `#example=${example.name}`))),
  );
  return [...shared, new Option("My program", "#own"), ...groups];
}

function exerciseOptions(): HTMLElement[] {
  const option = (exercise: Exercise): HTMLElement => {
    const title = `${course.exercises.indexOf(exercise) + 1}. ${exercise.title.replaceAll("`", "")}`;
    return new Option(progress.isSolved(exercise) ? `${title} ✓` : title, addressOf(exercise));
  };
  const groups = grouped(course.exercises, ({ chapter }) => chapter).map(([label, members]) => element("optgroup", { label }, ...members.map(option)));
  return [new Option("Contents", "#course"), ...groups];
}

/** Opens a text, or the edits of it that are kept under a key. */
function openKept(key: string, original: string, placeholder: string, exercise?: Exercise): void {
  bench.open({ text: recall(key) ?? original, original, placeholder, exercise, save: (text) => remember(key, text) });
}

/** The edits of a shared program are kept in the address, so that they replace nothing of the reader's own. */
function openShared(text: string): void {
  let address = location.hash;
  const save = async (edited: string): Promise<void> => {
    const packed = await pack(edited);
    if (location.hash !== address || edited !== bench.editor.text) return;
    history.replaceState(null, "", (address = `#code=${packed}`));
    refresh();
  };
  let timer: number | undefined;
  bench.open({
    text,
    original: text,
    placeholder: "This program came in a link. It waits until you press Run.",
    save(edited) {
      clearTimeout(timer);
      timer = window.setTimeout(() => void save(edited), 300);
    },
  });
  setLayout("playground", "Shared program");
}

function openExercise(exercise: Exercise): void {
  lesson = new Lesson(exercise, progress, check);
  const placeholder =
    exercise.kind === "predict" ? "Run, Trace and Explore open once you have given an answer." : "Check tries your repair on every schedule.";
  openKept(progress.key(exercise, "text"), exercise.program.text, placeholder, exercise);
  article.replaceChildren(...lesson.text);
  setLayout(exercise.kind, exercise.title);
}

function check(): void {
  const judged = lesson;
  if (!judged) return;
  const { exercise, answer } = judged;
  judged.judged();
  bench.act("judge", answer, ({ verdict }) => {
    if (!verdict) return;
    if (answer) progress.set(exercise, "tried");
    if (verdict.passed) progress.set(exercise, "solved");
    judged.judged(verdict);
    refresh();
  });
}

async function route(): Promise<void> {
  const address = location.hash;
  const fields = new URLSearchParams(address.slice(1));
  const packed = fields.get("code");
  const shared = packed === null ? undefined : await unpack(packed).catch(() => undefined);
  if (address !== location.hash) return;
  const exercise = course.exercises.find(({ name }) => name === fields.get("course"));
  const example = examples.find(({ name }) => name === fields.get("example"));
  lesson = undefined;
  notify();
  if (shared !== undefined) {
    openShared(shared);
  } else if (exercise) {
    openExercise(exercise);
  } else if (fields.has("course")) {
    if (fields.get("course")) notify("This link names an exercise that the course does not have.");
    bench.runner.abandon();
    article.replaceChildren(...contents(progress));
    setLayout("contents", course.title);
  } else if (example) {
    openKept(`example/${example.name}`, example.text, introduction);
    setLayout("playground", titleOf(example));
  } else {
    if (packed !== null) notify("This link is damaged, or holds more than 1 MB. Check that all of it was copied.");
    if (fields.has("example")) notify("This link names an example that the playground does not have.");
    openKept("own", welcome, introduction);
    setLayout("playground", "Playground");
  }
  window.scrollTo(0, 0);
  article.scrollTo(0, 0);
  if (document.activeElement === document.body) article.focus({ preventScroll: true });
}

/** A repair is shared together with its check, so that the link runs by itself. */
async function share(): Promise<void> {
  const text = [bench.editor.text, ...(lesson?.exercise.fixed ?? []).map((file) => file.text)].join("\n");
  const field = find("#link input", HTMLInputElement);
  field.value = new URL(`#code=${await pack(text)}`, location.href).href;
  shareField.hidden = false;
  field.focus();
  field.select();
  let label = "Link copied";
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    label = "Copy this link"; // Browsers keep the clipboard from pages on plain HTTP.
  }
  find("#link span", HTMLElement).textContent = label;
}

function onKey(event: KeyboardEvent): void {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && document.body.dataset.layout !== "contents") {
    if (lesson) check();
    else runButton.click();
  } else if (event.key === "c" && event.ctrlKey && bench.runner.busy && !getSelection()?.toString()) {
    bench.runner.stop();
  } else {
    return;
  }
  event.preventDefault();
  event.stopPropagation();
}

picker.onchange = () => (location.hash = picker.value);
find("#check", HTMLElement).onclick = check;
find("#share", HTMLElement).onclick = () => void share();
window.addEventListener("keydown", onKey, { capture: true });
window.addEventListener("hashchange", () => void route());
void route();
