import { element } from "../dom.ts";
import { figure } from "../format.ts";
import { iconButton, setIcon } from "./icons.ts";
import { type Playback, SPEEDS } from "./playback.ts";
import type { Zoom } from "./zoom.ts";

/** A part of the player, and the way to bring it up to date. */
export interface Part {
  node: HTMLElement;
  update(): void;
}

/** The slider, the buttons and the choice of speed. */
export function transport(playback: Playback): Part {
  const slider = element("input.slider", { type: "range", max: String(playback.length), ariaLabel: "Position" });
  slider.oninput = () => playback.seek(slider.valueAsNumber);
  const options = SPEEDS.map((speed) => element("option", { value: String(speed) }, `${figure(speed)} / s`));
  const speed = element("select", { ariaLabel: "Speed", title: "Steps per second (+ and −)" }, ...options);
  speed.onchange = () => playback.speed = Number(speed.value);
  const play = iconButton("Play", "Space", () => playback.toggle());
  play.classList.add("primary");
  const buttons = element(
    "div.buttons",
    {},
    iconButton("First", "Home", () => playback.seek(0)),
    iconButton("Back", "←", () => playback.skip(-1)),
    play,
    iconButton("Forward", "→", () => playback.skip(1)),
    iconButton("Last", "End", () => playback.seek(playback.length)),
    speed,
  );
  return {
    node: element("div.transport", {}, slider, buttons),
    update(): void {
      slider.valueAsNumber = playback.step;
      slider.style.setProperty("--played", `${100 * playback.step / (playback.length || 1)}%`);
      if (speed.value !== String(playback.speed)) speed.value = String(playback.speed);
      setIcon(play, playback.playing ? "Pause" : "Play", "Space");
    },
  };
}

/** The number of the current step, which can be typed over. `unit` is what a step is called. */
export function counter(playback: Playback, unit: string): Part {
  const field = element("input", { inputMode: "numeric", ariaLabel: unit, title: "Type a number to go there" });
  const refusal = element("span.refusal", { role: "alert", hidden: true });
  const refuse = (message: string): void => {
    Object.assign(refusal, { textContent: message, hidden: !message });
    field.ariaInvalid = String(!!message);
  };
  /** Goes to the step that is typed, and says whether there is one. */
  const go = (): boolean => {
    const text = field.value.trim();
    const step = /^(\d+|\d{1,3}(,\d{3})+)$/.test(text) ? Number(text.replaceAll(",", "")) : NaN;
    if (step <= playback.length) playback.seek(step);
    else refuse(`Found "${text}", expected a whole number from 0 to ${figure(playback.length)}`);
    return step <= playback.length;
  };
  field.style.width = `${figure(playback.length).length + 1}ch`;
  field.onfocus = () => (playback.seek(playback.step), field.select());
  field.onblur = () => go() || (field.value = figure(playback.step));
  field.onkeydown = (event) => {
    if (event.key === "Escape") playback.seek(playback.step);
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    if (go()) field.blur();
    else field.select();
  };
  return {
    node: element("div.counter", {}, field, element("span", {}, `/ ${figure(playback.length)}`), refusal),
    update: () => (field.value = figure(playback.step), refuse("")),
  };
}

/** The buttons that zoom. */
export function zoomButtons(zoom: Zoom): HTMLElement {
  return element(
    "div.buttons",
    {},
    iconButton("Zoom out", "O", () => zoom.scaleBy(1 / 2)),
    iconButton("Zoom in", "I", () => zoom.scaleBy(2)),
    iconButton("Show all", "0", () => zoom.reset()),
  );
}
