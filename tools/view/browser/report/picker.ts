import type { Point } from "../../../../lib/draw.ts";
import { element } from "../dom.ts";
import { DIRECTIONS, nearest } from "../nearest.ts";
import { tooltip } from "../tooltip.ts";

/** How far from a dot, in pixels, the pointer still points at it. */
const REACH = 20;

/** A dot that can be picked. */
export interface Pickable {
  /** Where it is drawn, in pixels from the top left of its chart. */
  at: Point;
  title: string;
  open(): void;
}

/** A chart whose dots can be pointed at and opened, with a mouse, a finger or the keys. The first target is where the keys start. */
export function withPicker(chart: Element, label: string, targets: Pickable[]): HTMLElement {
  const ring = element("i.picked", { hidden: true });
  const node = element("div.picker", { tabIndex: 0, role: "application", ariaLabel: label }, chart, ring);
  const showTip = tooltip(node);
  let current: Pickable | undefined;

  function pointAt(target: Pickable | undefined): void {
    const { x, y } = node.getBoundingClientRect();
    current = target;
    ring.hidden = !target;
    node.style.cursor = target ? "pointer" : "";
    if (target) ring.style.translate = `${target.at[0]}px ${target.at[1]}px`;
    showTip(target?.title, target && [x + target.at[0], y + target.at[1]]);
  }

  function under({ clientX, clientY }: MouseEvent): Pickable | undefined {
    const box = node.getBoundingClientRect();
    const [x, y] = [clientX - box.x, clientY - box.y];
    const found = nearest(targets, ({ at }) => at, [x, y]);
    return found && Math.hypot(found.at[0] - x, found.at[1] - y) <= REACH ? found : undefined;
  }

  let last = targets[0];
  node.onpointermove = (event) => event.pointerType === "touch" ? undefined : pointAt(under(event));
  node.onpointerleave = node.onblur = () => pointAt(undefined);
  node.onclick = (event) => under(event)?.open();
  node.onfocus = () => node.matches(":focus-visible") ? pointAt(last) : undefined;
  node.onkeydown = (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || !last) return;
    const direction = DIRECTIONS[event.key];
    if (event.key === "Enter") current?.open();
    else if (direction) pointAt(last = nearest(targets, ({ at }) => at, (current ?? last).at, direction) ?? last);
    else return;
    event.preventDefault();
  };
  return node;
}
