// Decides from the address what the page shows.
import catalog from "catalog";
import { Bench } from "./bench";
import { element, find, notify } from "./dom";
import { codeBlock } from "./highlight";
import { addressOf, contents, grouped, Lesson } from "./lesson";
import { pack, repairIn, unpack } from "./link";
import { Progress } from "./progress";
import type { Exercise, SourceFile } from "./protocol";
import { KeptSheet, SharedSheet, type Sheet } from "./sheet";
import { closeTimeline } from "./timeline";
import welcome from "./welcome.z";

const { examples, course, courseKey } = catalog;
const bench = new Bench(onEdit);
const progress = new Progress(course, courseKey);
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

/** What was said of the text no longer holds. */
function onEdit(): void {
  lesson?.judged();
  shareField.hidden = true;
}

function isShared(): boolean {
  return new URLSearchParams(location.hash.slice(1)).has("code");
}

function listing(file: SourceFile): HTMLElement {
  return element("details", {}, element("summary", {}, `Read ${file.name.split("/").at(-1)}`), codeBlock(file.text));
}

/** Updates all that depends on the learner's progress. */
function refresh(): void {
  find("#score", HTMLElement).textContent = `${progress.solved}/${course.exercises.length}`;
  const shared = isShared() ? [new Option(lesson ? "Shared repair" : "Shared program", location.hash)] : [];
  picker.replaceChildren(...shared, ...(article.hidden ? programOptions() : exerciseOptions()));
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
  const groups = grouped(examples, ({ name }) => (name.includes("/") ? "Common confusions" : "Examples")).map(([label, members]) =>
    element("optgroup", { label }, ...members.map((example) => new Option(titleOf(example), `#example=${example.name}`))),
  );
  return [new Option("My program", "#own"), ...groups];
}

function exerciseOptions(): HTMLElement[] {
  const option = (exercise: Exercise): HTMLElement => {
    const title = `${course.exercises.indexOf(exercise) + 1}. ${exercise.title.replaceAll("`", "")}`;
    return new Option(progress.isSolved(exercise) ? `${title} ✓` : title, addressOf(exercise));
  };
  const groups = grouped(course.exercises, ({ chapter }) => chapter).map(([label, members]) => element("optgroup", { label }, ...members.map(option)));
  return [new Option("Contents", "#course"), ...groups];
}

/** A repair is shared by its exercise's name, so that the reader can check it. */
function sharedAddress(packed: string, exercise?: Exercise): string {
  return exercise?.kind === "repair" ? `${addressOf(exercise)}&code=${packed}` : `#code=${packed}`;
}

async function openShared(text: string, placeholder: string): Promise<void> {
  const repair = repairIn(text, course.exercises);
  bench.open(new SharedSheet(text, sharedAddress, refresh), { placeholder, isRepair: repair !== undefined });
  setLayout("playground", "Shared program");
  const packed = repair && (await pack(repair.own));
  if (!repair || !packed || bench.editor.text !== text) return;
  notify("This program is a repair with its check. ", element("a", { href: sharedAddress(packed, repair.exercise) }, "Check it on every schedule"));
}

function openExercise(exercise: Exercise, sheet: Sheet, placeholder: string): void {
  lesson = new Lesson(exercise, progress, check);
  bench.open(sheet, { placeholder, exercise, isRepair: exercise.kind === "repair" });
  article.replaceChildren(...lesson.text);
  setLayout(exercise.kind, exercise.title);
}

function openOwnExercise(exercise: Exercise): void {
  const placeholder =
    exercise.kind === "predict" ? "Run, Trace and Explore open once you have given an answer." : "Check tries your repair on every schedule.";
  openExercise(exercise, new KeptSheet(progress.key(exercise, "text"), exercise.program.text), placeholder);
  if (progress.isSolved(exercise)) lesson?.judged({ passed: true, summary: "You have solved this one before." });
}

function check(): void {
  const judged = lesson;
  if (!judged) return;
  const { exercise, answer } = judged;
  const [text, isOwn] = [bench.editor.text, !isShared()];
  judged.judged();
  bench.act("judge", answer, ({ verdict }) => {
    if (!verdict) return;
    if (answer) progress.set(exercise, "tried");
    if (verdict.passed && isOwn) progress.set(exercise, "solved");
    if (text === bench.editor.text && answer === judged.answer) judged.judged(verdict);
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
  closeTimeline();
  notify();
  if (fields.get("course") && !exercise) notify("This link names an exercise that the course does not have.");
  if (shared !== undefined && exercise?.kind === "repair") {
    notify("This repair came in a link. Your own answer and progress are left as they are.");
    openExercise(exercise, new SharedSheet(shared, (edited) => sharedAddress(edited, exercise), refresh), "Check tries this repair on every schedule.");
  } else if (shared !== undefined) {
    void openShared(shared, "This program came in a link. It waits until you press Run.");
  } else if (packed !== null) {
    notify("This link is damaged, or holds more than 1 MB. Check that all of it was copied.");
    void openShared("", "There is no program in this link. Yours is under “My program”.");
  } else if (exercise) {
    openOwnExercise(exercise);
  } else if (fields.has("course")) {
    bench.close();
    article.replaceChildren(...contents(progress));
    setLayout("contents", course.title);
  } else if (example) {
    bench.open(new KeptSheet(`example/${example.name}`, example.text), { placeholder: introduction });
    setLayout("playground", titleOf(example));
  } else {
    if (fields.has("example")) notify("This link names an example that the playground does not have.");
    bench.open(new KeptSheet("own", welcome), { placeholder: introduction });
    setLayout("playground", "Playground");
  }
  window.scrollTo(0, 0);
  article.scrollTo(0, 0);
  if (document.activeElement === document.body) article.focus({ preventScroll: true });
}

async function share(): Promise<void> {
  const text = bench.editor.text;
  const packed = await pack(text);
  if (packed === undefined) return notify("This program is too large for a link, which holds at most 1 MB.");
  if (text !== bench.editor.text) return;
  const field = find("#link input", HTMLInputElement);
  field.value = new URL(sharedAddress(packed, lesson?.exercise), location.href).href;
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
window.addEventListener("storage", refresh);
window.addEventListener("hashchange", () => void route());
void route();
