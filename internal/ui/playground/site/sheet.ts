// What is in the editor, and where its edits go.
import { notify } from "./dom";
import { pack } from "./link";
import type { Exercise } from "./protocol";
import { recall, remember } from "./storage";
import { keepVersion } from "./versions";

export interface Sheet {
  /** What its earlier versions are kept under. */
  readonly key: string;
  readonly text: string;
  readonly original: string;
  save(text: string): void;
  /** Returns the text, if another tab has changed it. */
  reread?(): string | undefined;
  /** Is called when the sheet goes out of sight. */
  leave?(): void;
}

/** What a sheet is opened for. */
export interface Setting {
  placeholder: string;
  exercise?: Exercise;
  /** Says that the program is a repair with its check, of which one run proves nothing. */
  isRepair?: boolean;
}

/** The reader's own work, which is kept in the browser. */
export class KeptSheet implements Sheet {
  readonly text: string;
  /** What this tab last knew to be stored. */
  private seen: string | undefined;

  constructor(
    readonly key: string,
    readonly original: string,
  ) {
    this.seen = recall(key);
    this.text = this.seen ?? original;
  }

  save(text: string): void {
    const unseen = this.reread();
    if (unseen !== undefined && unseen !== text) {
      notify("Another tab had changed this text too. What it wrote is under Earlier.");
      keepVersion(this.key, unseen);
    }
    remember(this.key, (this.seen = text));
  }

  reread(): string | undefined {
    const before = this.seen;
    this.seen = recall(this.key);
    return this.seen === before ? undefined : this.seen;
  }
}

/** How many milliseconds edits gather before they go into the address, which browsers let change only so often. */
const addressDelay = 300;

/** A text that came in a link. Its edits are kept in the address, so that they replace nothing of the reader's own. */
export class SharedSheet implements Sheet {
  readonly key = "shared";
  readonly original: string;
  private address = location.hash;
  /** The edits that are not in the address yet. */
  private pending: string | undefined;
  private timer: number | undefined;

  constructor(
    readonly text: string,
    private readonly addressOf: (packed: string) => string,
    private readonly onMove: () => void,
  ) {
    this.original = text;
  }

  save(text: string): void {
    this.pending = text;
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => void this.move(text), addressDelay);
  }

  leave(): void {
    if (this.pending !== undefined) keepVersion(this.key, this.pending);
  }

  private async move(text: string): Promise<void> {
    const packed = await pack(text);
    if (packed === undefined || location.hash !== this.address || text !== this.pending) return;
    history.replaceState(null, "", (this.address = this.addressOf(packed)));
    this.pending = undefined;
    this.onMove();
  }
}
