/// <reference lib="dom" />
/** Shows shapes as SVG nodes. */
import type { Shape } from "../../../lib/draw.ts";

const SVG = "http://www.w3.org/2000/svg";

/** Each element's `title`. In the document, titles would double the elements to restyle on every seek. */
const tips = new WeakMap<Element, Shape | undefined>();

function isDrawn(child: Shape | string): boolean {
  return typeof child === "string" || child.tag !== "title";
}

/** The tooltip of a painted element, or of the nearest one around it that has one. */
export function tipOf(node: Element | null): string | undefined {
  return node ? tips.get(node)?.children.join("") ?? tipOf(node.parentElement) : undefined;
}

/** Whether a painted element has a tooltip of its own. */
export function hasTip(node: Element): boolean {
  return tips.get(node) !== undefined;
}

/** The part of the window that some painted elements cover. Small type has a box far too large, so labels are left out. */
export function boundsOf(...nodes: Element[]): DOMRect {
  const boxes = nodes.flatMap((node) => {
    const figures = [...node.querySelectorAll(":not(g, text, text *)")];
    return (figures.length > 0 ? figures : [node]).map((one) => one.getBoundingClientRect());
  });
  const [left, top] = (["left", "top"] as const).map((side) => Math.min(...boxes.map((box) => box[side])));
  const [right, bottom] = (["right", "bottom"] as const).map((side) => Math.max(...boxes.map((box) => box[side])));
  return new DOMRect(left, top, right - left, bottom - top);
}

/** The nodes for a shape. */
export function created(shape: Shape | string): Element | Text {
  if (typeof shape === "string") return document.createTextNode(shape);
  const node = document.createElementNS(SVG, shape.tag);
  patch(node, { tag: shape.tag, attributes: {}, children: [] }, shape);
  return node;
}

/** Changes `node`, which shows `old`, to show `next`. It touches only what differs, which keeps large boards smooth. */
function patch(node: Element | Text, old: Shape | string, next: Shape | string): void {
  if (old === next) return;
  if (typeof old === "string" && typeof next === "string") return void (node.nodeValue = next);
  if (typeof old === "string" || typeof next === "string" || old.tag !== next.tag) {
    return node.replaceWith(created(next));
  }
  const target = node as Element;
  for (const name in old.attributes) {
    if (next.attributes[name] === undefined && old.attributes[name] !== undefined) target.removeAttribute(name);
  }
  for (const name in next.attributes) {
    const value = next.attributes[name];
    if (value !== undefined && value !== old.attributes[name]) target.setAttribute(name, String(value));
  }
  const [before, after] = [old.children.filter(isDrawn), next.children.filter(isDrawn)];
  tips.set(target, next.children.find((child) => !isDrawn(child)) as Shape | undefined);
  for (let extra = before.length - after.length; extra > 0; extra--) target.lastChild!.remove();
  let child = target.firstChild;
  after.forEach((shape, index) => {
    if (child === null) return target.append(created(shape));
    const following = child.nextSibling;
    patch(child as Element | Text, before[index], shape);
    child = following;
  });
}

/** A function that makes `holder` show one shape after another. */
export function painter(holder: Element | ShadowRoot): (shape: Shape | string) => void {
  let shown: Shape | string = "";
  holder.replaceChildren(shown);
  return (shape) => {
    if (holder.firstChild === null) holder.append(created(shape));
    else patch(holder.firstChild as Element | Text, shown, shape);
    shown = shape;
  };
}
