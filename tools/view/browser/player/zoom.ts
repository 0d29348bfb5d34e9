/// <reference lib="dom" />
// @ts-types="@types/d3-selection"
import { select } from "d3-selection";
// @ts-types="@types/d3-zoom"
import { zoom, zoomIdentity, type ZoomTransform, zoomTransform } from "d3-zoom";
import { boundsOf } from "../paint.ts";

/** A window in which the player is one column that scrolls, as in player.css. */
const ONE_COLUMN = matchMedia("(max-width: 560px), (max-width: 820px) and (orientation: portrait)");
const MAX_ZOOM = 32;
/** A press that moves fewer pixels than this is a click. */
const CLICK_PIXELS = 4;
/** The share of the stage that something fills when the view has to widen for it. */
const FIT_SHARE = 0.8;

/** The view of a picture. The wheel and two fingers zoom it, a drag pans it, and a double click shows all of it. */
export class Zoom {
  /** Gives the shapes that a zoom by key or button keeps in sight. */
  subject: () => Element[] = () => [];
  readonly #stage: HTMLElement;
  readonly #behaviour = zoom<HTMLElement, unknown>();

  /** `canvas` fills `stage`, and is what moves. */
  constructor(stage: HTMLElement, canvas: HTMLElement, onChange: () => void) {
    this.#stage = stage;
    const constrain = this.#behaviour.constrain();
    this.#behaviour.scaleExtent([1, MAX_ZOOM]).clickDistance(CLICK_PIXELS)
      .constrain((transform, extent) => constrain(transform, extent, extent))
      .filter((event) => this.#takes(event))
      .on("zoom", ({ transform: { x, y, k } }) => {
        canvas.style.transform = k > 1 ? `translate(${x}px, ${y}px) scale(${k})` : "";
        stage.classList.toggle("zoomed", k > 1);
        onChange();
      });
    select(stage).call(this.#behaviour).on("dblclick.zoom", () => this.reset());
    new ResizeObserver(() => this.panBy(0, 0)).observe(stage);
  }

  get transform(): ZoomTransform {
    return zoomTransform(this.#stage);
  }

  scaleBy(factor: number): void {
    const shapes = this.subject();
    // The reader may have panned away on purpose.
    const middle = shapes.some((shape) => this.sees(shape)) && this.#middleOf(boundsOf(...shapes));
    this.#behaviour.scaleBy(select(this.#stage), factor);
    if (middle) this.#behaviour.translateTo(select(this.#stage), ...middle);
  }

  /** Whether some of a shape is in sight. */
  sees(shape: Element): boolean {
    const view = this.#stage.getBoundingClientRect();
    const { left, top, right, bottom } = boundsOf(shape);
    return right >= view.left && left <= view.right && bottom >= view.top && top <= view.bottom;
  }

  /** Moves the view by shares of its own width and height. */
  panBy(across: number, down: number): void {
    const { clientWidth, clientHeight } = this.#stage;
    const { k } = this.transform;
    this.#behaviour.translateBy(select(this.#stage), -across * clientWidth / k, -down * clientHeight / k);
  }

  reset(): void {
    this.#behaviour.transform(select(this.#stage), zoomIdentity);
  }

  /** Brings shapes into the middle of the view, unless they are in sight. */
  reveal(...shapes: Element[]): void {
    const view = this.#stage.getBoundingClientRect();
    const bounds = boundsOf(...shapes);
    const { left, top, right, bottom, width, height } = bounds;
    if (left >= view.left && right <= view.right && top >= view.top && bottom <= view.bottom) return;
    const middle = this.#middleOf(bounds);
    const factor = Math.min(1, FIT_SHARE * view.width / width, FIT_SHARE * view.height / height);
    this.#behaviour.scaleBy(select(this.#stage), factor);
    this.#behaviour.translateTo(select(this.#stage), ...middle);
  }

  /** The middle of a part of the window, as a point of the picture before it is zoomed. */
  #middleOf({ x, y, width, height }: DOMRect): [number, number] {
    const view = this.#stage.getBoundingClientRect();
    return this.transform.invert([x + width / 2 - view.x, y + height / 2 - view.y]);
  }

  /** Where the page scrolls, the plain wheel is left to do that; so is one finger, until there is something to pan. */
  #takes(event: WheelEvent | TouchEvent | MouseEvent): boolean {
    if (event instanceof WheelEvent) return event.ctrlKey || !ONE_COLUMN.matches;
    return "touches" in event ? event.touches.length > 1 || this.transform.k > 1 : event.button === 0;
  }
}
