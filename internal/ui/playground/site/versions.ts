// Earlier versions of a text. One is kept whenever the page replaces a text, and only the learner deletes it.
import { button, element, find } from "./dom";
import { codeBlock } from "./highlight";
import { forget, keysUnder, recall, remember, stored } from "./storage";

interface Version {
  key: string;
  time: number;
  text: string;
}

function folderOf(textKey: string): string {
  return `versions/${encodeURIComponent(textKey)}/`;
}

/** The latest comes first. */
function versionsOf(textKey: string): Version[] {
  const folder = folderOf(textKey);
  return keysUnder(folder)
    .map((key) => ({ key, time: Number(key.slice(folder.length)), text: recall(key) ?? "" }))
    .sort((a, b) => b.time - a.time);
}

/** Reports whether the version will outlast the tab. */
export function keepVersion(textKey: string, text: string): boolean {
  const all = versionsOf(textKey);
  const key = all.find((version) => version.text === text)?.key ?? folderOf(textKey) + Math.max(Date.now(), (all[0]?.time ?? 0) + 1);
  remember(key, text);
  return stored(key) === text;
}

/** The button that counts the versions of the open text, and the list that it opens. */
export class VersionList {
  private readonly toggle = find("#earlier", HTMLButtonElement);
  private readonly list = find("#versions", HTMLElement);
  private textKey = "";
  private drawn = "";

  constructor(private readonly restore: (text: string) => void) {
    this.toggle.onclick = () => this.draw(this.toggle.ariaExpanded !== "true");
  }

  open(textKey: string): void {
    this.textKey = textKey;
    this.draw(false);
  }

  draw(expanded = this.toggle.ariaExpanded === "true"): void {
    const versions = versionsOf(this.textKey);
    const drawing = JSON.stringify([expanded, versions.map(({ key }) => key)]);
    // Drawing the same again would fold up a version that is being read, and swallow a click on it.
    if (drawing === this.drawn) return;
    this.drawn = drawing;
    this.list.hidden = !expanded || versions.length === 0;
    Object.assign(this.toggle, { textContent: `Earlier (${versions.length})`, hidden: versions.length === 0, ariaExpanded: String(!this.list.hidden) });
    this.list.replaceChildren(...(this.list.hidden ? [] : versions.map((version) => this.entry(version))));
  }

  private entry({ key, time, text }: Version): HTMLElement {
    const when = new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const remove = (): void => {
      forget(key);
      this.draw();
    };
    return element(
      "li",
      {},
      element("details", {}, element("summary", {}, `Your text of ${when}`), codeBlock(text), button("Delete this version", remove, "quiet")),
      button("Bring back", () => this.restore(text)),
    );
  }
}
