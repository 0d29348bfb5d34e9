import { shape } from "../../../../lib/draw.ts";
import { element } from "../dom.ts";
import { figure } from "../format.ts";
import { created } from "../paint.ts";
import type { Part } from "./controls.ts";
import { onDrag } from "./drag.ts";
import type { Playback } from "./playback.ts";
import type { Recording } from "./recording.ts";

/** The score's curve, over those of `all` runs on the same axes, with a cursor to drag. `score` gives the score now. */
export function scoreCurve(own: Recording, all: Recording[], playback: Playback, score: () => number): Part {
  const scores = all.flatMap(({ curve }) => curve.map((point) => point.score));
  const [low, high] = [Math.min(...scores), Math.max(...scores)];
  const longest = Math.max(1, ...all.map(({ length }) => length));
  // Both in percent of the plot.
  const x = (step: number): number => 100 * step / longest;
  const y = (value: number): number =>
    high > low ? 100 - 100 * Math.max(0, Math.min(1, (value - low) / (high - low))) : 50;
  const layer = (kind: string, { curve, showing }: Recording): Element => {
    const points = curve.map((point) => `${x(point.step).toFixed(2)},${y(point.score).toFixed(2)}`).join(" ");
    const [left, right] = [curve[0], curve.at(-1)].map((point) => x(point?.step ?? 0));
    return created(shape(
      "svg",
      { class: kind, viewBox: "0 0 100 100", preserveAspectRatio: "none", color: showing.colour },
      kind !== "rival" && shape("polygon", { points: `${left},100 ${points} ${right},100` }),
      shape("polyline", { points, "vector-effect": "non-scaling-stroke" }),
    )) as Element;
  };
  const dot = element("i.dot");
  const plot = element(
    "div.plot",
    { role: "img", ariaLabel: "The score, step by step" },
    layer("whole", own),
    ...all.filter((one) => one !== own).map((one) => layer("rival", one)),
    layer("played", own),
    dot,
  );
  plot.style.color = own.showing.colour ?? "";
  onDrag(plot, ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    playback.seek(longest * (clientX - left) / width);
  });
  return {
    node: element("div.curve", {}, element("span", {}, figure(high)), plot, element("span", {}, figure(low))),
    update(): void {
      plot.style.setProperty("--played", `${x(playback.step)}%`);
      dot.hidden = !Number.isFinite(score());
      dot.style.top = `${y(score())}%`;
    },
  };
}
