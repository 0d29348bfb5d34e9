import { element } from "../dom.ts";
import { figure } from "../format.ts";
import { counter, type Part, transport } from "./controls.ts";
import { scoreCurve } from "./curve.ts";
import type { Playback } from "./playback.ts";
import type { Recording } from "./recording.ts";

/** The score so far, its curve among those of `all` runs, and the controls. Nothing in it moves as the figures change. */
export function deck(recording: Recording, all: Recording[], playback: Playback): Part {
  const scoreText = element("output.score", { ariaLive: "off" });
  const change = element("span.change");
  const widest = Math.max(1, ...recording.curve.map((point) => figure(point.score).length));
  scoreText.style.setProperty("--characters", String(widest));
  let [score, scoredStep] = [NaN, NaN];
  const position = counter(playback, recording.unit);
  const curve = scoreCurve(recording, all, playback, () => score);
  const controls = transport(playback);
  const readout = element(
    "div.readout",
    {},
    element("div", {}, element("p", {}, element("span.eyebrow", {}, "Score so far"), change), scoreText),
    element("div", {}, element("p", {}, element("span.eyebrow", {}, recording.unit)), position.node),
  );
  return {
    node: element("section.deck", {}, readout, recording.curve.length > 1 && curve.node, controls.node),
    update(): void {
      if (playback.step !== scoredStep) {
        const previous = playback.ahead(-1);
        const before = previous === undefined ? NaN : previous === scoredStep ? score : recording.scoreAt(previous);
        [score, scoredStep] = [recording.scoreAt(playback.step), playback.step];
        scoreText.textContent = figure(score);
        change.textContent = score - before ? `${score > before ? "+" : "−"}${figure(Math.abs(score - before))}` : "";
      }
      for (const part of [position, curve, controls]) part.update();
    },
  };
}
