// The workbench: an editor, the buttons that act on its text, and their results.
import { Assistant } from "./assistant";
import { button, find, notify } from "./dom";
import { Editor } from "./editor";
import type { Action, Diagnostic, Reply, Request } from "./protocol";
import { Results } from "./results";
import { Runner } from "./runner";
import type { Setting, Sheet } from "./sheet";
import { onChangeElsewhere, stored } from "./storage";
import { showTimeline } from "./timeline";
import { keepVersion, VersionList } from "./versions";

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
  "tests passed": ["The tests pass", "good"],
  "tests failed": ["Not all tests pass", "bad"],
  judged: ["Checked", ""],
};

const unproven = ["Ran to its end in the default order, which is no verdict", ""];

type RunRequest = Request & { action: Action };

export class Bench {
  readonly editor: Editor;
  readonly results = new Results({ goTo: (offset) => this.editor.goTo(offset), replay: (token, title) => this.replay(token, title) });
  readonly runner = new Runner();
  private readonly assistant = new Assistant(this.runner.firstReady);
  private readonly versions = new VersionList((text) => this.replace(text));
  private readonly stopButton = find("#stop", HTMLButtonElement);
  private readonly paced = find("#paced", HTMLInputElement);
  private readonly inputForm = find("#input", HTMLFormElement);
  private readonly inputLine = find("#input input", HTMLInputElement);
  private sheet: Sheet | undefined;
  private setting: Setting | undefined;
  /** What the results came from. The editor's text may have changed since. */
  private latest: RunRequest | undefined;
  /** Brings back the status of that request, after the timeline of one of its outcomes. */
  private restoreStatus: (() => void) | undefined;

  constructor(onEdit: () => void) {
    this.editor = new Editor(find("#editor", HTMLElement), this.assistant, (text, isFollowing) => {
      if (!isFollowing) this.sheet?.save(text);
      this.versions.draw();
      onEdit();
    });
    void this.runner.firstReady.then(() => (document.body.dataset.ready = ""));
    onChangeElsewhere(() => this.catchUp());
    window.addEventListener("pagehide", () => this.sheet?.leave?.());
    for (const action of ["run", "trace", "explore"] as const) find(`#${action}`, HTMLElement).onclick = () => this.act(action);
    this.stopButton.onclick = () => this.runner.stop();
    find("#reset", HTMLElement).onclick = () => this.replace(this.sheet?.original ?? "");
    find("#end-input", HTMLElement).onclick = () => this.sendInput(null);
    this.inputForm.onsubmit = (event) => {
      event.preventDefault();
      this.sendInput(this.inputLine.value);
    };
  }

  open(sheet: Sheet, setting: Setting): void {
    this.close();
    [this.sheet, this.setting, this.assistant.exercise] = [sheet, setting, setting.exercise];
    this.editor.open(sheet.text, setting.exercise?.kind === "predict");
    this.versions.open(sheet.key);
    this.results.say("");
    this.results.clear(setting.placeholder);
  }

  close(): void {
    this.runner.abandon();
    this.sheet?.leave?.();
    this.sheet = undefined;
  }

  private catchUp(): void {
    const text = this.sheet?.reread?.();
    if (text !== undefined) this.editor.follow(text);
    this.versions.draw();
  }

  /** Replaces the editor's text, once that is safe among the earlier versions. */
  private replace(text: string): void {
    const { sheet, editor } = this;
    if (!sheet || text === editor.text) return;
    const isWork = editor.text !== sheet.original && editor.text.trim() !== "";
    if (isWork && !keepVersion(sheet.key, editor.text) && stored(sheet.key) !== undefined) {
      notify("The browser has no room for a copy of your text, so it is left as it is. Delete an earlier version to make room.");
    } else {
      editor.replace(text);
    }
    this.versions.draw(text === sheet.original);
  }

  /** Acts on the editor's text, in place of whatever is under way. */
  act(action: Action, answer?: string, then?: (reply: Reply) => void): void {
    const request: RunRequest = { action, answer, text: this.editor.text, exercise: this.setting?.exercise, paced: this.paced.checked };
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
      if (reply.end) {
        this.restoreStatus = this.results.keepStatus();
        then?.(reply);
      }
      if (reply.end && reply.end !== "abandoned") this.results.reveal();
    });
  }

  private replay(token: string, title: string): void {
    if (!this.latest) return;
    this.runner.abandon();
    this.start({ ...this.latest, action: "trace", replay: token }, (reply) => {
      if (reply.timeline) showTimeline(title, reply.timeline);
      else if (reply.end) this.results.show(reply);
      if (reply.end) this.restoreStatus?.();
    });
  }

  private start(request: RunRequest, hear: (reply: Reply) => void): void {
    const started = performance.now();
    const wasReady = this.runner.ready;
    this.runner.start(request, (reply) => {
      if (reply.progress) this.results.say(reply.progress);
      if (reply.wantsInput) {
        this.inputForm.hidden = false;
        this.inputLine.focus();
      }
      if (reply.end) {
        const isUnproven = this.setting?.isRepair && request.action !== "explore" && ["success", "tests passed"].includes(reply.end);
        const [words, role] = isUnproven ? unproven : (endings[reply.end] ?? [reply.end, ""]);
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
