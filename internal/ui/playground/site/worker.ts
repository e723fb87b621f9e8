// Runs the Go side, away from the page's thread.
import type { FromWorker, Reply, ToWorker } from "./protocol";

/** What ../wasm/main.go offers. */
interface Server {
  serve(request: string): void;
  input(line: string | null): void;
  interrupt(): void;
}

let server: Server | undefined;

function post(message: FromWorker): void {
  self.postMessage(message);
}

async function start(module: WebAssembly.Module): Promise<void> {
  const go = new Go();
  Object.assign(self, {
    zreplReady(offered: Server) {
      server = offered;
      post({ kind: "ready" });
    },
    zreplReply(json: string) {
      post({ kind: "reply", reply: JSON.parse(json) as Reply });
    },
  });
  await go.run(await WebAssembly.instantiate(module, go.importObject));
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
