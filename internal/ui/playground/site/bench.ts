// The workbench: an editor, the buttons that act on its text, and their results.
import { button, find } from "./dom";
import { Editor } from "./editor";
import type { Action, Diagnostic, Exercise, Reply, Request } from "./protocol";
import { Results } from "./results";
import { Runner } from "./runner";
import { showTimeline } from "./timeline";

const underWay: Record<Action, string> = { run: "Running…", trace: "Tracing…", explore: "Exploring…", judge: "Checking…" };

/** The words and the role for each way in which a request can end. */
const endings: Record<string, [string, string]> = {
  success: ["Succeeded", "good"],
  failure: ["Failed", "bad"],
  hang: ["Hangs: no fiber can ever run again", "bad"],
  fault: ["Could not go on", "bad"],
  refused: ["Not run, because of a mistake", "bad"],
  interrupted: ["Interrupted", "doubtful"],
  cut: ["Still running at the limit", "doubtful"],
  exited: ["Exited", "doubtful"],
  abandoned: ["Stopped, without finalizers", "doubtful"],
  died: ["Stopped. The next run starts afresh", "bad"],
  explored: ["Explored", ""],
  judged: ["Checked", ""],
};

/** What is in the editor. */
export interface Sheet {
  text: string;
  original: string;
  exercise?: Exercise;
  placeholder: string;
  save(text: string): void;
}

export class Bench {
  readonly editor = new Editor(find("#editor", HTMLElement), (text) => this.sheet?.save(text));
  readonly results = new Results({ goTo: (offset) => this.editor.goTo(offset), replay: (token, title) => this.replay(token, title) });
  readonly runner = new Runner(() => (document.body.dataset.ready = ""));
  private readonly stopButton = find("#stop", HTMLButtonElement);
  private readonly paced = find("#paced", HTMLInputElement);
  private readonly inputForm = find("#input", HTMLFormElement);
  private readonly inputLine = find("#input input", HTMLInputElement);
  private sheet: Sheet | undefined;
  /** What the results came from. The editor's text may have changed since. */
  private latest: Request | undefined;

  constructor() {
    for (const action of ["run", "trace", "explore"] as const) find(`#${action}`, HTMLElement).onclick = () => this.act(action);
    this.stopButton.onclick = () => this.runner.stop();
    find("#reset", HTMLElement).onclick = () => this.editor.replace(this.sheet?.original ?? "");
    find("#end-input", HTMLElement).onclick = () => this.sendInput(null);
    this.inputForm.onsubmit = (event) => {
      event.preventDefault();
      this.sendInput(this.inputLine.value);
    };
  }

  open(sheet: Sheet): void {
    this.runner.abandon();
    this.sheet = sheet;
    this.editor.open(sheet.text, sheet.exercise?.kind === "predict");
    this.results.say("");
    this.results.clear(sheet.placeholder);
  }

  /** Acts on the editor's text, in place of whatever is under way. */
  act(action: Action, answer?: string, then?: (reply: Reply) => void): void {
    const request: Request = { action, answer, text: this.editor.text, exercise: this.sheet?.exercise, paced: this.paced.checked };
    const diagnostics: Diagnostic[] = [];
    this.runner.abandon();
    this.latest = request;
    this.results.clear();
    this.editor.mark([]);
    this.start(request, (reply) => {
      this.results.show(reply);
      if (reply.diagnostics && this.editor.text === request.text) {
        diagnostics.push(...reply.diagnostics);
        this.editor.mark(diagnostics);
      }
      const page = reply.timeline;
      if (page) {
        const show = (): void => showTimeline("Timeline", page);
        this.results.add(button("Open the timeline", show));
        show();
      }
      if (reply.end) then?.(reply);
      if (reply.end && reply.end !== "abandoned") this.results.reveal();
    });
  }

  private replay(token: string, title: string): void {
    if (!this.latest) return;
    this.start({ ...this.latest, action: "trace", replay: token }, (reply) => {
      if (reply.timeline) showTimeline(title, reply.timeline);
      else if (reply.end) this.results.show(reply);
    });
  }

  private start(request: Request, hear: (reply: Reply) => void): void {
    const started = performance.now();
    const wasReady = this.runner.ready;
    this.runner.start(request, (reply) => {
      if (reply.progress) this.results.say(reply.progress);
      if (reply.wantsInput) {
        this.inputForm.hidden = false;
        this.inputLine.focus();
      }
      if (reply.end) {
        const [words, role] = endings[reply.end] ?? [reply.end, ""];
        const status = reply.end === "exited" ? ` with status ${reply.status ?? 0}` : "";
        const time = wasReady ? ` · ${Math.round(performance.now() - started).toLocaleString("en")} ms` : "";
        this.results.say(words + status + time, role);
        this.setBusy(false);
      }
      hear(reply);
    });
    this.results.say(wasReady ? underWay[request.action] : "Loading zrepl…");
    this.setBusy(true);
  }

  private setBusy(busy: boolean): void {
    if (document.activeElement === this.stopButton) find("#run", HTMLElement).focus();
    this.stopButton.disabled = !busy;
    this.inputForm.hidden = true;
  }

  private sendInput(line: string | null): void {
    if (line !== null) this.results.print([{ role: "accent", text: `${line}\n` }]);
    this.inputForm.reset();
    this.inputForm.hidden = true;
    this.runner.input(line);
  }
}
