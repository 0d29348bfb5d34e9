import { element, fill } from "../dom.ts";
import { figure } from "../format.ts";
import type { Part } from "./controls.ts";
import type { Playback } from "./playback.ts";
import type { Recording } from "./recording.ts";

/** How many moves are listed on each side of the current one. */
const NEIGHBOURS = 3;
const ROWS = 2 * NEIGHBOURS + 1;

/** The moves around the current one, each with its line of the answer. A click goes to that move. */
export function moveList({ describe, fault, length, unit }: Recording, playback: Playback): Part {
  const node = element("ol.moves");
  let listed = -1;

  function row(step: number): HTMLElement {
    const broken = step > length;
    const { text, line } = step === 0
      ? { text: "Start", line: 0 }
      : broken
      ? { text: fault!.message, line: fault!.line }
      : describe(step);
    return element(
      broken ? "li.broken" : "li",
      // A row may be replaced before a click ends. A finger that scrolls makes no mouse event.
      { ariaCurrent: step === playback.step ? "step" : null, title: text, onmousedown: () => playback.seek(step) },
      element("span", {}, broken ? "✕" : figure(step)),
      element("span", {}, text),
      element("span", {}, line && !(unit === "Line" && line === step) ? `line ${line}` : ""),
    );
  }

  return {
    node,
    update(): void {
      if (listed === playback.step) return;
      listed = playback.step;
      const near = Array.from({ length: 2 * ROWS - 1 }, (_, index) => playback.ahead(index - ROWS + 1) ?? []).flat();
      if (fault?.line !== undefined && near.at(-1) === length) near.push(length + 1);
      const first = Math.max(0, Math.min(near.indexOf(listed) - NEIGHBOURS, near.length - ROWS));
      fill(node, ...near.slice(first, first + ROWS).map(row));
    },
  };
}
