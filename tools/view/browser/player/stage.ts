import type { Shape } from "../../../../lib/draw.ts";
import { element } from "../dom.ts";
import { boundsOf, painter } from "../paint.ts";
import { releaseFocus } from "./icons.ts";
import type { Recording, Viewport } from "./recording.ts";
import { Zoom } from "./zoom.ts";

/** Fits a contest's SVG to what holds it. */
const FIT_SVG = "svg:not(svg svg){display:block;width:100%!important;height:100%!important}";
const CALLOUT_GAP = 8;
const FIT_PAGE = "<style>body>svg[viewBox]:only-of-type{display:block;width:100%;height:calc(100vh - 16px)}</style>";

/** Where the picture is shown. */
export class Stage {
  readonly node: HTMLElement = element("div.stage");
  /** It has the stage's size, and is zoomed with the picture in it. */
  readonly canvas: HTMLElement = element("div.canvas");
  /** What holds the picture's elements. */
  readonly root: HTMLElement | ShadowRoot = this.canvas;
  readonly zoom: Zoom;
  readonly #paint: (picture: Shape | string) => void;
  #picture: Shape | string = "";

  /** `onView` is called before the next frame after the view has changed. */
  constructor(medium: Recording["medium"], onView: () => void) {
    this.node.onmousedown = releaseFocus;
    let request = 0;
    this.zoom = new Zoom(this.node, this.canvas, () => {
      cancelAnimationFrame(request);
      request = requestAnimationFrame(onView);
    });
    this.node.append(this.canvas);
    this.node.dataset.medium = medium;
    if (medium === "page") {
      const frame = element("iframe", { title: "The contest's picture of the answer" });
      // Without allow-same-origin, its scripts run but can reach neither this page nor the user's files.
      frame.setAttribute("sandbox", "allow-scripts");
      this.canvas.append(frame);
      this.#paint = (html) => frame.srcdoc = html + FIT_PAGE;
      return;
    }
    if (medium === "svg") {
      // The styles in a contest's picture must not reach the page.
      const style = new CSSStyleSheet();
      style.replaceSync(FIT_SVG);
      this.root = Object.assign(this.canvas.attachShadow({ mode: "open" }), { adoptedStyleSheets: [style] });
    }
    Object.assign(this.node, { tabIndex: 0, role: "application", ariaLabel: "Board" });
    this.#paint = painter(this.root);
  }

  show(picture: Shape | string): void {
    if (picture !== this.#picture) this.#paint(this.#picture = picture);
  }

  /** What is in sight of the picture last shown. */
  get viewport(): Viewport {
    const { clientWidth, clientHeight } = this.node;
    if (typeof this.#picture === "string" || clientWidth === 0) return undefined;
    const [left, top, width, height] = String(this.#picture.attributes.viewBox).split(" ").map(Number);
    const fit = Math.min(clientWidth / width, clientHeight / height);
    const { x, y, k } = this.zoom.transform;
    const scale = fit * k;
    return {
      x: left + (width - clientWidth / fit) / 2 - x / scale,
      y: top + (height - clientHeight / fit) / 2 - y / scale,
      width: clientWidth / scale,
      height: clientHeight / scale,
      scale,
    };
  }

  /** The picture's elements at a point of the window, the topmost first. */
  shapesAt(x: number, y: number): Element[] {
    return (this.canvas.shadowRoot ?? document).elementsFromPoint(x, y).filter((one) => this.root.contains(one));
  }

  /** Puts `note`, which is a child of the stage, beside a shape, where there is more room. It is hidden without one. */
  annotate(note: HTMLElement, shape: Element | undefined): void {
    note.hidden = !shape || !this.zoom.sees(shape);
    if (!shape) return;
    const { x, width, top, bottom } = boundsOf(shape);
    const stage = this.node.getBoundingClientRect();
    const within = (start: number, room: number): string =>
      `${Math.max(CALLOUT_GAP, Math.min(start, room - CALLOUT_GAP))}px`;
    const isAbove = top - stage.top > stage.bottom - bottom;
    const y = isAbove ? top - CALLOUT_GAP - note.offsetHeight : bottom + CALLOUT_GAP;
    note.style.left = within(x + (width - note.offsetWidth) / 2 - stage.x, stage.width - note.offsetWidth);
    note.style.top = within(y - stage.y, stage.height - note.offsetHeight);
  }

  /** Lays `marker`, which is a child of the stage, over a shape. Without a shape, it is hidden. */
  cover(marker: HTMLElement, shape: Element | undefined): void {
    marker.hidden = !shape;
    if (!shape) return;
    const { x, y, width, height } = boundsOf(shape);
    const stage = this.node.getBoundingClientRect();
    Object.assign(marker.style, {
      left: `${x + width / 2 - stage.x - this.node.clientLeft}px`,
      top: `${y + height / 2 - stage.y - this.node.clientTop}px`,
      width: `${width}px`,
      height: `${height}px`,
    });
  }
}
