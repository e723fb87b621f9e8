// Shows the page that `zrepl trace --html` saves. Its frame has no origin, so it can reach nothing of ours.
import { element, find } from "./dom";

const dialog = find("#timeline", HTMLDialogElement);

// The frame has the keys, so it must pass Esc on.
window.addEventListener("message", ({ source, data }) => {
  if (source === dialog.querySelector("iframe")?.contentWindow && data === "escape") closeTimeline();
});

export function closeTimeline(): void {
  dialog.close();
}

export function showTimeline(title: string, page: string): void {
  const frame = element("iframe", { title, onload: () => frame.focus() });
  frame.sandbox.add("allow-scripts");
  frame.srcdoc = page;
  dialog.querySelector("iframe")?.remove();
  dialog.append(frame);
  find("#timeline-title", HTMLElement).textContent = title;
  find("#save", HTMLElement).onclick = () => {
    const href = URL.createObjectURL(new Blob([page], { type: "text/html" }));
    element("a", { href, download: "timeline.html" }).click();
    URL.revokeObjectURL(href);
  };
  dialog.showModal();
}
