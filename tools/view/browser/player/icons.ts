import { shape } from "../../../../lib/draw.ts";
import { element, fill } from "../dom.ts";
import { created } from "../paint.ts";

const ICONS = {
  First: "M6 6v12M18 6l-8 6 8 6z",
  Back: "M15 6l-6 6 6 6",
  Play: "M8 5l11 7-11 7z",
  Pause: "M7.5 6h2v12h-2zM14.5 6h2v12h-2z",
  Forward: "M9 6l6 6-6 6",
  Last: "M18 6v12M6 6l8 6-8 6z",
  "Zoom in": "M4 10.5a6.5 6.5 0 1 0 0-.01M15.5 15.5l5 5M8 10.5h5M10.5 8v5",
  "Zoom out": "M4 10.5a6.5 6.5 0 1 0 0-.01M15.5 15.5l5 5M8 10.5h5",
  "Show all": "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  "Its previous move": "M12 6l-6 6 6 6M19 6l-6 6 6 6",
  "Its next move": "M12 6l6 6-6 6M5 6l6 6-6 6",
  Keys: "M3 7h18v11H3V7M7 11h.01M10.3 11h.01M13.7 11h.01M17 11h.01M8 14.5h8",
  Unpin: "M7 7l10 10M17 7L7 17",
};

/** Gives a button its icon and its name. `key` is the key that does the same. */
export function setIcon(button: HTMLElement, name: keyof typeof ICONS, key: string): void {
  if (button.ariaLabel === name) return;
  button.ariaLabel = name;
  button.title = `${name} (${key})`;
  const path = shape("path", { d: ICONS[name], fill: ICONS[name].endsWith("z") ? "currentColor" : "none" });
  fill(button, created(shape("svg", { viewBox: "0 0 24 24" }, path)));
}

/** For a press on a button or the board: it takes no focus, and leaves none in a field, so that the keys still work. */
export function releaseFocus(event: Event): void {
  event.preventDefault();
  (document.activeElement as HTMLElement | null)?.blur();
}

/** A round button. */
export function iconButton(name: keyof typeof ICONS, key: string, onclick: () => void): HTMLButtonElement {
  const button = element("button.icon", { onclick, onmousedown: releaseFocus });
  setIcon(button, name, key);
  return button;
}
