// Runs the Go side, away from the page's thread.
import type { FromWorker, Reply, ToWorker } from "./protocol";

/** What ../wasm/main.go offers. */
interface Server {
  serve(request: string): void;
  input(line: string | null): void;
  interrupt(): void;
}

/**
 * Go stops a program that holds 500 MB, but only between two steps. One step cannot take the worker past mostBytes,
 * which leaves the collector its room. WebAssembly gives no memory back, so a worker that is past spentBytes is replaced.
 */
const mostBytes = 750e6;
const spentBytes = 300e6;
const outOfMemory = "out of memory: the program has outgrown its limit of 500 MB";

let server: Server | undefined;

function post(message: FromWorker): void {
  self.postMessage(message);
}

async function start(module: WebAssembly.Module): Promise<void> {
  const go = new Go();
  const size = (): number => (instance.exports.mem as WebAssembly.Memory).buffer.byteLength;
  const { gojs } = go.importObject;
  const onGrowth = gojs["runtime.resetMemoryDataView"];
  gojs["runtime.resetMemoryDataView"] = (stack) => {
    onGrowth(stack);
    if (size() <= mostBytes) return;
    post({ kind: "reply", reply: { end: "fault", diagnostics: [{ severity: "error", message: outOfMemory }] }, isSpent: true });
    throw new RangeError(outOfMemory);
  };
  Object.assign(self, {
    zreplReady(offered: Server) {
      server = offered;
      post({ kind: "ready" });
    },
    zreplReply(json: string) {
      const reply = JSON.parse(json) as Reply;
      post({ kind: "reply", reply, isSpent: reply.end !== undefined && size() > spentBytes });
    },
  });
  const instance = await WebAssembly.instantiate(module, go.importObject);
  await go.run(instance);
  throw new Error("it ran out of memory, or met a bug in zrepl");
}

self.addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  switch (data.kind) {
    case "start":
      start(data.module).catch((error: unknown) => post({ kind: "died", reason: error instanceof Error ? error.message : String(error) }));
      break;
    case "request":
      server?.serve(JSON.stringify(data.request));
      break;
    case "input":
      server?.input(data.line);
      break;
    case "interrupt":
      server?.interrupt();
  }
});
