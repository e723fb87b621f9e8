// What the browser remembers. Each item has its own key, so that two tabs do not undo each other's work.
import { notify } from "./dom";

const prefix = "zrepl-playground/1/";

/** Holds what the browser refused to, until the tab closes. */
const unsaved = new Map<string, string>();

/** Returns what will still be there after a reload. */
export function stored(key: string): string | undefined {
  try {
    return localStorage.getItem(prefix + key) ?? undefined;
  } catch {
    return undefined;
  }
}

export function recall(key: string): string | undefined {
  return unsaved.get(key) ?? stored(key);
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

export function forget(key: string): void {
  unsaved.delete(key);
  if (stored(key) !== undefined) localStorage.removeItem(prefix + key);
}

export function keysUnder(folder: string): string[] {
  const keys = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(prefix)) keys.add(key.slice(prefix.length));
  } catch {
    // Then there is only what this tab holds.
  }
  return [...keys].filter((key) => key.startsWith(folder));
}

/** Calls back whenever another tab may have stored something. A tab that the browser had frozen has heard no events. */
export function onChangeElsewhere(callback: () => void): void {
  for (const event of ["storage", "pageshow", "focus"]) window.addEventListener(event, callback);
  document.addEventListener("visibilitychange", callback);
}
