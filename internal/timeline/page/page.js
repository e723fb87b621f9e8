// Draws the timeline that the page holds as JSON. The program's text is only ever set as text, never parsed as HTML.
"use strict";

/**
 * @typedef {object} Place
 * @property {number} file an index into the files
 * @property {number} line counted from 1
 * @property {string} label the line, with the name of its file if there are several
 * @property {number} start where the operator starts in that line
 * @property {number} end
 */

/**
 * @typedef {object} Row
 * @property {string} mark the kind of event
 * @property {string} time
 * @property {string} who the fiber that the text is about
 * @property {string} text
 * @property {string} detail what the event means
 * @property {number} column the lane of that fiber
 * @property {number} target the lane that a fork or a request points at, or else column
 * @property {number} born the number of the fiber that is forked, or 0
 * @property {string} shades a letter for each lane after the event, which is also its CSS class, or a space
 * @property {Place} [place]
 * @property {number} event where it comes in the run, in any view
 * @property {boolean} isFold
 */

/**
 * @typedef {object} View
 * @property {number[][]} rows see unpack
 * @property {number} columns
 * @property {{mark: string, glyph: string, meaning: string}[]} symbols
 * @property {string} family
 */

/**
 * @typedef {object} Timeline
 * @property {{name: string, lines: string[]}[]} files
 * @property {Place[]} places
 * @property {string[]} texts
 * @property {View[]} views the second, if there is one, has the folds of the first opened
 * @property {string} verdict
 * @property {string} report
 */

/** @param {string} id */
function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * Sets the parts of a sentence that are in backquotes as code.
 * @param {string} text
 */
function prose(text) {
  return text.split(/`([^`]+)`/).map((part, i) => (i % 2 ? element("code", "", part) : part));
}

/** @param {Row} row */
function sentence(row) {
  const output = "prints: ";
  const rest = row.mark === "print" ? ["prints ", element("code", "output", row.text.slice(output.length))] : prose(row.text);
  return [element("span", "who", row.who), " ", ...rest];
}

/** @type {Timeline} */
const timeline = JSON.parse(byId("data").textContent ?? "");
const glyphs = new Map(timeline.views.flatMap((view) => view.symbols).map((symbol) => [symbol.mark, symbol.glyph]));

/**
 * @param {number[]} packed
 * @returns {Row}
 */
function unpack(packed) {
  const [mark, time, who, text, detail, shades] = packed.slice(0, 6).map((index) => timeline.texts[index]);
  const [column, target, born, place, event, isFold] = packed.slice(6);
  return { mark, time, who, text, detail, shades, column, target, born, place: timeline.places[place], event, isFold: isFold > 0 };
}

/** @type {Row[]} those of the view that is shown */
let rows = [];
let isOpened = false;

/**
 * Draws each lane as it was above the event and as it is below, then the line between two lanes, then the mark.
 * @param {Row} row
 * @param {string} before the shades of the row above
 */
function drawLanes(row, before) {
  const lanes = element("span", "lanes");
  lanes.setAttribute("aria-hidden", "true");
  /** @type {(className: string, column: number, text?: string) => HTMLElement} */
  const put = (className, column, text = "") => {
    const part = lanes.appendChild(element("span", className, text));
    part.style.setProperty("--at", String(column));
    return part;
  };
  [...before].forEach((shade, column) => shade !== " " && put(`above ${shade}`, column));
  [...row.shades].forEach((shade, column) => shade !== " " && put(`below ${shade}`, column));
  if (row.target !== row.column) {
    put("link", Math.min(row.column, row.target)).style.setProperty("--span", String(Math.abs(row.target - row.column)));
  }
  put("mark", row.target, String(row.born || (glyphs.get(row.mark) ?? "")));
  return lanes;
}

/**
 * @param {Row} row
 * @param {number} index
 */
function drawRow(row, index) {
  const above = rows[index - 1];
  const isNewTime = row.time !== above?.time;
  const drawn = element(
    "div",
    `row ${row.mark}${isNewTime && above ? " tick" : ""}`,
    element("span", "time", isNewTime ? row.time : ""),
    drawLanes(row, above?.shades ?? "i"),
    element("span", "text", ...sentence(row), ...(row.isFold ? [" ", element("span", "opener", "Open")] : [])),
    element("span", "line", row.place?.label ?? ""),
  );
  drawn.id = `row-${index}`;
  drawn.setAttribute("role", "option");
  drawn.setAttribute("aria-selected", "false");
  // Unlike mouseenter, this does not fire when stepping scrolls a row under a resting pointer.
  drawn.addEventListener("pointermove", (event) => (event.movementX || event.movementY) && choose(index, false));
  drawn.addEventListener("click", () => {
    choose(index, false);
    if (row.isFold) toggleFolds();
  });
  return drawn;
}

// A long list is laid out in blocks, as they come into view. Past the first items, that is also when they are made.
const blockLength = 50;
const madeAtOnce = 2050;

/**
 * Draws a list in a pane that scrolls, and returns a function that gives the element at an index.
 * @template T
 * @param {T[]} items
 * @param {(item: T, index: number) => HTMLElement} draw
 * @param {HTMLElement} parent
 * @param {HTMLElement} pane
 */
function drawList(items, draw, parent, pane) {
  /** @type {Map<Element, number>} the blocks that are still empty, with the index of their first item */
  const waiting = new Map();
  /** @param {Element} block */
  const fill = (block) => {
    const start = waiting.get(block);
    if (start === undefined) return;
    waiting.delete(block);
    watcher.unobserve(block);
    block.append(...items.slice(start, start + blockLength).map((item, i) => draw(item, start + i)));
  };
  const watcher = new IntersectionObserver((seen) => seen.forEach((entry) => entry.isIntersecting && fill(entry.target)), { root: pane, rootMargin: "100% 0px" });
  const blocks = Array.from({ length: Math.ceil(items.length / blockLength) }, (_, i) => {
    const block = parent.appendChild(element("div", items.length > blockLength ? "block" : ""));
    block.style.setProperty("--length", String(Math.min(blockLength, items.length - i * blockLength)));
    waiting.set(block, i * blockLength);
    if (i * blockLength < madeAtOnce) fill(block);
    else watcher.observe(block);
    return block;
  });
  return (/** @type {number} */ index) => {
    const block = blocks[Math.floor(index / blockLength)];
    fill(block);
    return /** @type {HTMLElement} */ (block.children[index % blockLength]);
  };
}

/**
 * @param {string} text
 * @param {number} index
 */
function drawLine(text, index) {
  const line = element("div", "code", element("span", "", text));
  line.dataset.number = String(index + 1);
  return line;
}

/** @param {Timeline["files"][number]} file */
function drawFile(file) {
  if (timeline.files.length > 1) byId("source").append(element("h2", "", file.name));
  return drawList(file.lines, drawLine, byId("source"), byId("source"));
}

/** @type {(index: number) => HTMLElement} */
let rowAt;
const lineAt = timeline.files.map(drawFile);
let chosen = 0;

/**
 * @param {Place | undefined} place
 * @param {boolean} isChosen
 */
function markSource(place, isChosen) {
  if (!place) return;
  const line = lineAt[place.file](place.line - 1);
  const text = timeline.files[place.file].lines[place.line - 1];
  const parts = isChosen ? [text.slice(0, place.start), element("mark", "", text.slice(place.start, place.end)), text.slice(place.end)] : [text];
  line.classList.toggle("chosen", isChosen);
  line.replaceChildren(element("span", "", ...parts));
  if (isChosen) reveal(line, byId("source"));
}

/**
 * Scrolls a pane, and not a page that embeds this one, so that a part of it is well in view, and not under the key.
 * @param {HTMLElement} part
 * @param {HTMLElement} pane
 */
function reveal(part, pane) {
  const inner = part.getBoundingClientRect();
  const outer = pane.getBoundingClientRect();
  const top = pane.contains(byId("key")) ? Math.max(outer.top, byId("key").getBoundingClientRect().bottom) : outer.top;
  const margin = Math.max(0, Math.min(outer.height / 4, (outer.bottom - top - inner.height) / 2));
  const above = inner.top - top - margin;
  pane.scrollTop += Math.min(above, Math.max(0, inner.bottom - outer.bottom + margin));
}

/** @param {Place} place */
function lineOf({ line, label, file }) {
  return label === String(line) ? `line ${line}` : `line ${line} of ${timeline.files[file].name}`;
}

/**
 * @param {number} index ignored if there is no such row
 * @param {boolean} scroll
 */
function choose(index, scroll) {
  const row = rows[index];
  if (!row) return;
  rowAt(chosen).setAttribute("aria-selected", "false");
  markSource(rows[chosen].place, false);
  chosen = index;
  rowAt(index).setAttribute("aria-selected", "true");
  byId("rows").setAttribute("aria-activedescendant", rowAt(index).id);
  byId("position").textContent = `Event ${index + 1} of ${rows.length}, at ${row.time}${row.place ? `, ${lineOf(row.place)}` : ""}`;
  byId("what").replaceChildren(...sentence(row));
  byId("why").replaceChildren(...prose(row.detail));
  markSource(row.place, true);
  if (scroll) reveal(rowAt(index), byId("timeline"));
}

/** Draws the folded or the opened view, and chooses the row that is nearest to the one that was chosen. */
function drawView() {
  const view = timeline.views[Number(isOpened)];
  const before = rows[chosen];
  markSource(before?.place, false);
  rows = view.rows.map(unpack);
  byId("rows").replaceChildren();
  byId("rows").style.setProperty("--columns", String(view.columns));
  byId("rows").style.setProperty("--time", String(rows.reduce((most, row) => Math.max(most, row.time.length), 0)));
  rowAt = drawList(rows, drawRow, byId("rows"), byId("timeline"));
  byId("family").replaceChildren(...view.family.split("\n").map(drawBranch));
  byId("folds").textContent = isOpened ? "Fold again" : "Open the folds";
  chosen = Math.max(0, rows.findIndex((row) => row.event >= (before?.event ?? 0)));
  choose(chosen, before !== undefined);
}

function toggleFolds() {
  isOpened = !isOpened;
  drawView();
}

/**
 * Draws a line of the tree of fibers, so that its words wrap beside its branches.
 * @param {string} line
 */
function drawBranch(line) {
  const start = line.search(/\w|$/);
  return element("div", "branch", element("span", "", line.slice(0, start)), element("span", "", line.slice(start)));
}

/**
 * Returns the index of the nearest row in a direction that passes a test, or -1.
 * @param {1 | -1} direction
 * @param {(row: Row) => boolean} test
 */
function seek(direction, test = () => true) {
  for (let i = chosen + direction; rows[i]; i += direction) {
    if (test(rows[i])) return i;
  }
  return -1;
}

/** @param {Row} row */
const isSameFiber = (row) => row.who === rows[chosen].who;
/** @param {Row} row */
const isInterrupt = (row) => ["request", "defer", "land"].includes(row.mark);

function nextInterrupt() {
  const later = seek(1, isInterrupt);
  return later >= 0 ? later : rows.findIndex(isInterrupt);
}

/** @type {Map<string, () => number>} */
const moves = new Map([
  ["ArrowDown", () => seek(1)],
  ["ArrowUp", () => seek(-1)],
  ["ArrowRight", () => seek(1, isSameFiber)],
  ["ArrowLeft", () => seek(-1, isSameFiber)],
  ["Home", () => 0],
  ["End", () => rows.length - 1],
  ["i", nextInterrupt],
]);

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  // A page that embeds this one hears none of its keys.
  if (event.key === "Escape") parent.postMessage("escape", "*");
  if (event.target === byId("source")) return;
  if (event.key === "Enter" && rows[chosen].isFold && !(event.target instanceof HTMLButtonElement)) toggleFolds();
  const move = moves.get(event.key);
  if (!move) return;
  event.preventDefault();
  choose(move(), true);
});
// Turning a phone must not lose the chosen row.
window.addEventListener("resize", () => choose(chosen, true));
byId("folds").addEventListener("click", toggleFolds);
byId("folds").hidden = timeline.views.length < 2;
byId("previous").addEventListener("click", () => choose(seek(-1), true));
byId("next").addEventListener("click", () => choose(seek(1), true));
byId("interrupt").addEventListener("click", () => choose(nextInterrupt(), true));

document.title = byId("title").textContent = timeline.files[0]?.name ?? "zrepl trace";
byId("verdict").append(...prose(timeline.verdict));
const meanings = new Map(timeline.views.flatMap((view) => view.symbols).map((symbol) => [symbol.mark, symbol.meaning]));
byId("key").append(...[...meanings].map(([mark, meaning]) => element("li", mark, element("span", "mark", glyphs.get(mark) ?? ""), meaning)));
byId("report").textContent = timeline.report;
byId("report").hidden = byId("report-title").hidden = !timeline.report;
drawView();
byId("interrupt").hidden = !rows.some(isInterrupt);
