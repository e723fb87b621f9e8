// Carries a program in a link's fragment, which browsers never send to the host.
import type { Exercise } from "./protocol";

const format = "deflate";

/** Keeps a short link from unpacking into more than an editor can hold. */
const maxBytes = 1 << 20;

/** Gives nothing for a text that is too large to be unpacked. */
export async function pack(text: string): Promise<string | undefined> {
  const bytes = new Blob([text]);
  if (bytes.size > maxBytes) return undefined;
  const packed = await new Response(bytes.stream().pipeThrough(new CompressionStream(format))).arrayBuffer();
  const binary = Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Fails if the link is damaged or too large. */
export async function unpack(packed: string): Promise<string> {
  const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      size += chunk.length;
      if (size > maxBytes) throw new RangeError("the program is too large");
      next.enqueue(chunk);
    },
  });
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream(format)).pipeThrough(limit)).text();
}

/** Finds the repair in a link of 0.1.0, which holds the learner's file and then the files of its check. */
export function repairIn(text: string, exercises: Exercise[]): { exercise: Exercise; own: string } | undefined {
  for (const exercise of exercises) {
    // Only the start of a check is looked for, since checks change.
    const start = exercise.fixed?.[0]?.text.split("\n", 3).join("\n");
    const own = text.slice(0, Math.max(text.lastIndexOf(`\n${start}`), 0));
    const method = /def \w+\(/.exec(exercise.program.text)?.[0];
    if (start && method && own.includes("object Exercise") && own.includes(method)) return { exercise, own };
  }
  return undefined;
}
