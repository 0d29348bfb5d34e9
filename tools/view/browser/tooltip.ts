import type { Point } from "../../../lib/draw.ts";
import { element } from "./dom.ts";

/** The distance from the point, in pixels: enough to clear a finger. */
const OFFSET = 22;

/** Adds a tooltip to `holder`. The result shows a text by a point of the window, inside the holder, or else hides it. */
export function tooltip(holder: HTMLElement): (text?: string, at?: Point) => void {
  const node = holder.appendChild(element("div.tooltip", { role: "tooltip", ariaLive: "polite", hidden: true }));
  return (text, at) => {
    node.hidden = !text || !at;
    if (!text || !at) return;
    if (node.textContent !== text.trim()) node.textContent = text.trim();
    const box = holder.getBoundingClientRect();
    const [x, y] = [at[0] - box.x, at[1] - box.y];
    const above = y - OFFSET - node.offsetHeight;
    node.style.left = `${Math.max(0, Math.min(holder.clientWidth - node.offsetWidth, x - node.offsetWidth / 2))}px`;
    node.style.top = `${above < 0 ? y + OFFSET : above}px`;
  };
}
