/// <reference lib="dom" />

/** How far a finger goes sideways, in pixels, before it is known not to be scrolling. */
const SLOP = 8;

/**
 * Calls `follow` as a pointer presses on `node` and drags across it. A finger counts once it has gone sideways or been
 * lifted, so one that scrolls the page does nothing. The node needs `touch-action: pan-y`.
 */
export function onDrag(node: HTMLElement, follow: (event: PointerEvent) => void): void {
  let start: PointerEvent | undefined;
  let dragging = false;
  node.onpointerdown = (event) => {
    if (event.button !== 0) return;
    node.setPointerCapture((start = event).pointerId);
    dragging = event.pointerType !== "touch";
    if (dragging) follow(event);
  };
  node.onpointermove = (event) => {
    if (!start) return;
    dragging ||= Math.abs(event.clientX - start.clientX) > Math.max(SLOP, Math.abs(event.clientY - start.clientY));
    if (dragging) follow(event);
  };
  node.onpointerup = (event) => {
    if (start && !dragging && Math.abs(event.clientY - start.clientY) <= SLOP) follow(event);
    start = undefined;
  };
  node.onpointercancel = () => start = undefined;
}
