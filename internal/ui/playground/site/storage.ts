// What the browser remembers. Each item has its own key, so that two tabs do not undo each other's work.
import { notify } from "./dom";

const prefix = "zrepl-playground/1/";

/** Holds what the browser refused to, until the tab closes. */
const unsaved = new Map<string, string>();

export function recall(key: string): string | undefined {
  try {
    return unsaved.get(key) ?? localStorage.getItem(prefix + key) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: string): void {
  try {
    localStorage.setItem(prefix + key, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
    notify("This browser is not keeping your work, so it lasts only as long as this tab. Share makes a link that holds it.");
  }
}
