import { element } from "../dom.ts";
import { tipOf } from "../paint.ts";
import { iconButton } from "./icons.ts";
import type { Stage } from "./stage.ts";

/** Finds a piece by its name, marks it, and keeps it in sight as it moves. */
export class Pin {
  readonly field: HTMLInputElement = element("input", { type: "search", placeholder: "Find a piece", size: 1 });
  /** What is known of the piece, and the buttons for it. */
  readonly details: HTMLElement;
  readonly #stage: Stage;
  readonly #goToMove: ((piece: string, direction: 1 | -1) => boolean) | undefined;
  readonly #ring = element("div.ring", { hidden: true });
  readonly #status = element("span", { role: "status" });
  #piece: string | undefined;
  /** The piece that was pinned before the last click. */
  #former: string | undefined;

  /** `goToMove` seeks to the piece's next or previous move, and says whether there was one. */
  constructor(stage: Stage, goToMove?: (piece: string, direction: 1 | -1) => boolean) {
    this.#stage = stage;
    this.#goToMove = goToMove;
    stage.node.append(this.#ring);
    this.details = element(
      "div.pinned",
      { hidden: true },
      this.#status,
      goToMove && iconButton("Its previous move", "P", () => this.jump(-1)),
      goToMove && iconButton("Its next move", "N", () => this.jump(1)),
      iconButton("Unpin", "U", () => this.set(undefined)),
    );
    Object.assign(this.field, { ariaLabel: "Find a piece", title: "Type a piece's name or number (/)" });
    this.field.oninput = () => this.#follow(this.#named(this.field.value.trim()));
    this.field.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== "Escape") return;
      event.preventDefault();
      this.field.blur();
    };
  }

  set(piece: string | undefined): void {
    this.field.value = piece ?? "";
    this.#follow(piece);
  }

  /** Pins the topmost piece among some shapes, or unpins it if it was pinned. */
  toggle(shapes: Element[]): void {
    const [piece] = shapes.flatMap((shape) => shape.closest<SVGElement>("[data-piece]")?.dataset.piece ?? []);
    this.#former = this.#piece;
    if (piece !== undefined) this.set(piece === this.#piece ? undefined : piece);
  }

  /** Takes back the last toggle, which has turned out to be half of a double click. */
  revert(): void {
    this.set(this.#former);
  }

  /** The pinned piece in the picture now shown. One in motion may be drawn over its own still picture. */
  get shape(): Element | undefined {
    if (this.#piece === undefined) return undefined;
    return [...this.#stage.root.querySelectorAll(`[data-piece="${CSS.escape(this.#piece)}"]`)].at(-1);
  }

  /** Goes to the piece's next move, or its previous one. */
  jump(direction: 1 | -1): void {
    if (this.#piece === undefined || !this.#goToMove || this.#goToMove(this.#piece, direction)) return;
    this.#status.textContent = `${this.#piece} has no ${direction > 0 ? "later" : "earlier"} move`;
  }

  /** Marks the piece in the picture now shown. If it may have `moved`, the view goes after it. */
  update(moved: boolean): void {
    const piece = this.#piece;
    this.details.hidden = this.#ring.hidden = piece === undefined;
    if (piece === undefined) return;
    const { shape } = this;
    if (shape && moved) this.#stage.zoom.reveal(shape);
    this.#stage.cover(this.#ring, shape);
    this.#status.textContent = this.#status.title = shape ? tipOf(shape) ?? piece : `No piece ${piece} is on the board`;
  }

  /** The piece that a text means. Pieces that show the same are named as in `4-1` and `4-2`, and `4` finds the first. */
  #named(text: string): string | undefined {
    if (text === "") return undefined;
    const find = (test: string): string | undefined =>
      this.#stage.root.querySelector<SVGElement>(`[data-piece${test}]`)?.dataset.piece;
    return find(`="${CSS.escape(text)}"`) ?? find(`|="${CSS.escape(text)}"`) ?? text;
  }

  #follow(piece: string | undefined): void {
    this.#piece = piece;
    this.update(true);
  }
}
