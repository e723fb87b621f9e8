// Keeps a worker ready, and replaces it when it dies or will not stop.
import type { FromWorker, Reply, Request, ToWorker } from "./protocol";

/** How many milliseconds an interrupted program gets to end. */
const patience = 3000;

/** The query in every file's address, which keeps a cache from mixing two builds. */
const version = new URL(import.meta.url).search;

/** The file is compressed by the build, so that the download is small on any host. */
async function download(): Promise<WebAssembly.Module> {
  const response = await fetch(`zrepl.wasmz${version}`);
  if (!response.ok || !response.body) throw new Error(`the download failed with status ${response.status}`);
  const code = response.body.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(code, { headers: { "Content-Type": "application/wasm" } }));
}

/** All workers share it. */
let compiled: Promise<WebAssembly.Module> | undefined;

interface Job {
  request: Request;
  hear(reply: Reply): void;
}

/** Serves one request at a time. Besides the ends that Go reports, one may be "abandoned" or "died". */
export class Runner {
  private worker: Worker | undefined;
  private job: Job | undefined;
  private deadline: number | undefined;
  private onReady: (() => void) | undefined;
  readonly firstReady = new Promise<void>((resolve) => (this.onReady = resolve));
  ready = false;

  constructor() {
    this.hire();
  }

  get busy(): boolean {
    return this.job !== undefined;
  }

  /** Starts a request in place of the one under way. */
  start(request: Request, hear: (reply: Reply) => void): void {
    this.abandon();
    this.job = { request, hear };
    if (this.ready) this.post({ kind: "request", request });
    else if (!this.worker) this.hire();
  }

  input(line: string | null): void {
    this.post({ kind: "input", line });
  }

  /** Is Ctrl-C: the first lets finalizers run, and the second does not wait for them. */
  stop(): void {
    if (!this.job) return;
    if (!this.ready) return this.abandon();
    this.post({ kind: "interrupt" });
    this.deadline ??= window.setTimeout(() => this.abandon(), patience);
  }

  abandon(): void {
    if (this.job && this.ready) this.replace();
    this.hear({ end: "abandoned" });
  }

  private post(message: ToWorker): void {
    this.worker?.postMessage(message);
  }

  private hear(reply: Reply): void {
    const job = this.job;
    if (reply.end) {
      clearTimeout(this.deadline);
      this.deadline = this.job = undefined;
    }
    job?.hear(reply);
  }

  private hire(): void {
    const worker = new Worker(`worker.js${version}`);
    const receive = (message: FromWorker): void => {
      if (worker === this.worker) this.receive(message);
    };
    this.worker = worker;
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => receive(data);
    worker.onerror = (event) => {
      event.preventDefault();
      receive({ kind: "died", reason: event.message || "its worker could not be loaded" });
    };
    (compiled ??= download()).then(
      (module) => worker.postMessage({ kind: "start", module } satisfies ToWorker),
      (error: unknown) => {
        compiled = undefined;
        receive({ kind: "died", reason: String(error) });
      },
    );
  }

  /** A worker that never got ready is not replaced until the next request, or a lasting fault would loop. */
  private replace(): void {
    const worked = this.ready;
    this.worker?.terminate();
    this.worker = undefined;
    this.ready = false;
    if (worked) this.hire();
  }

  private receive(news: FromWorker): void {
    switch (news.kind) {
      case "ready":
        this.ready = true;
        this.onReady?.();
        if (this.job) this.post({ kind: "request", request: this.job.request });
        break;
      case "reply":
        if (news.isSpent) this.replace();
        this.hear(news.reply);
        break;
      case "died": {
        const message = `${this.ready ? "The browser could not go on with this program" : "zrepl could not be loaded"}: ${news.reason}`;
        this.replace();
        this.hear({ end: "died", diagnostics: [{ severity: "error", message }] });
      }
    }
  }
}
