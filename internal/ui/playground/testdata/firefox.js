// Takes the playground's main path from inside the page, and posts how it went.

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @param {() => unknown} holds */
async function until(holds) {
  for (const deadline = Date.now() + 60_000; !holds(); await new Promise((resume) => setTimeout(resume, 50))) {
    if (Date.now() > deadline) throw new Error(`${holds} never held; the page shows\n${document.body.innerText}`);
  }
}

/** @type {(selector: string, text: string) => Promise<void>} */
const see = (selector, text) => until(Object.assign(() => find(selector)?.textContent?.includes(text), { toString: () => `${selector} with ${text}` }));

/** @param {string} text */
async function write(text) {
  find(".cm-content").focus();
  find(".cm-content").dispatchEvent(new KeyboardEvent("keydown", { key: "a", ctrlKey: true, bubbles: true }));
  document.execCommand("insertText", false, text);
  await see("#editor", text);
}

async function takeMainPath() {
  await until(() => "ready" in document.body.dataset);
  find("#run").click();
  await see("#result", "owner: gone home");
  find("#explore").click();
  await see("#result", "Complete: 3 outcomes");
  find(".outcome button").click();
  await until(() => document.activeElement?.tagName === "IFRAME");
  find("#close").click();

  await write("debug(missing)");
  await see(".cm-lintRange-error", "missing");
  await write("never.fork.flatMap(_.interruptF");
  await see(".cm-tooltip-autocomplete", "interruptFork");
  await write('debug("spinning") *> unit.forever.ensuring(debug("cleaned up"))');
  find("#run").click();
  await see("#result", "spinning");
  find("#stop").click();
  await see("#result", "cleaned up");

  find("#share").click();
  await until(() => !find("#link").hidden);
  const link = /** @type {HTMLInputElement} */ (find("#link input")).value;
  find("#reset").click();
  await see("#versions", "spinning");
  location.href = link;
  await see("#editor", "spinning");
  location.href = link.slice(0, -8);
  await see("#notice", "damaged");

  location.hash = "#course=tidy-up-once";
  await see("#editor", "tidily");
  find("#check").click();
  await see(".verdict", "The check fails");
  await write("object Exercise { def tidily(work: IO[String, Int], tidy: UIO[Unit]) = work.ensuring(tidy) }");
  find("#check").click();
  await see("#score", "1/");
}

takeMainPath()
  .then(() => "done", String)
  .then((body) => fetch("/result", { method: "POST", body }));
