import type { Point } from "../../../../lib/draw.ts";
import { element } from "../dom.ts";
import { DIRECTIONS, nearest } from "../nearest.ts";
import { boundsOf, hasTip, tipOf } from "../paint.ts";
import { tooltip } from "../tooltip.ts";
import type { Pin } from "./pin.ts";
import type { Stage } from "./stage.ts";

function middleOf(node: Element): Point {
  const { x, y, width, height } = node instanceof HTMLElement ? node.getBoundingClientRect() : boundsOf(node);
  return [x + width / 2, y + height / 2];
}

/**
 * Points at the picture with the mouse, a finger or the arrow keys, and shows the title of the shape there.
 * A click, a tap or Enter pins the piece pointed at. Call the result whenever the picture has changed.
 */
export function pointer(stage: Stage, pin: Pin): () => void {
  const { node, canvas } = stage;
  const showTip = tooltip(node);
  const cursor = node.appendChild(element("div.cursor", { hidden: true }));
  /** The point of the window that is pointed at. */
  let place: (() => Point) | undefined;
  let target: Element | undefined;
  let touched = false;

  /** The mouse stays where it is as the picture moves. What a finger or a key points at moves with it. */
  function pointInPicture([x, y]: Point): void {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    place = () => {
      const now = canvas.getBoundingClientRect();
      return [now.left + (x - left) * now.width / width, now.top + (y - top) * now.height / height];
    };
  }

  function update(): void {
    const at = place?.();
    const shapes = at ? stage.shapesAt(...at).filter((shape) => tipOf(shape) !== undefined) : [];
    // A hollow shape is not under its own middle, yet the keys may be on it.
    const isKept = at && target?.isConnected && middleOf(target).every((value, axis) => Math.abs(value - at[axis]) < 1);
    if (!isKept || document.activeElement !== node) target = shapes[0];
    showTip(target && tipOf(target), at);
    stage.cover(cursor, document.activeElement === node ? target : undefined);
  }

  function hop(direction?: Point): void {
    const shapes = [...stage.root.querySelectorAll("*")].filter(hasTip);
    const next = nearest(shapes, middleOf, place?.() ?? middleOf(node), direction);
    if (!next) return;
    stage.zoom.reveal(target = next);
    pointInPicture(middleOf(next));
    update();
  }

  const leave = (): void => (place = undefined, update());
  node.onpointermove = ({ pointerType, clientX, clientY }) => {
    if (pointerType === "touch") return;
    place = () => [clientX, clientY];
    update();
  };
  node.onpointerleave = ({ pointerType }) => pointerType === "touch" ? undefined : leave();
  node.onpointerdown = ({ pointerType }) => void (touched = pointerType === "touch");
  node.onclick = ({ clientX, clientY, detail }) => {
    if (touched) pointInPicture([clientX, clientY]);
    if (detail === 2) pin.revert();
    else pin.toggle(stage.shapesAt(clientX, clientY));
    update();
  };
  node.onfocus = () => (place = undefined, hop());
  node.onblur = leave;
  node.onkeydown = (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Enter") pin.toggle(target ? [target] : []);
    else if (event.key in DIRECTIONS) hop(DIRECTIONS[event.key]);
    else return;
    event.preventDefault();
  };
  return update;
}
