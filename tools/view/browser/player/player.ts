import { colours } from "../../../../lib/draw.ts";
import { element, fill } from "../dom.ts";
import { figure } from "../format.ts";
import { pinKeys, playKeys, runKeys, viewKeys } from "./bindings.ts";
import { type Part, zoomButtons } from "./controls.ts";
import { deck } from "./deck.ts";
import { releaseFocus } from "./icons.ts";
import { listenToKeys } from "./keys.ts";
import { moveList } from "./move_list.ts";
import { copyButtons, heading, notices, stderrOf } from "./panel.ts";
import { Pin } from "./pin.ts";
import { Playback } from "./playback.ts";
import { pointer } from "./pointer.ts";
import type { Recording } from "./recording.ts";
import { Stage } from "./stage.ts";

/** How a player begins and ends. */
export interface PlayerOptions {
  /** The index of the recording to show first. */
  first?: number;
  step?: number;
  /** Stops it playing and listening to the keyboard. */
  signal?: AbortSignal;
}

/** A button for each run, with its result. */
function runButtons(recordings: Recording[], choose: (index: number) => void): HTMLElement[] {
  return recordings.map(({ showing: { source, colour, run }, score }, index) => {
    const name = element("span.run", {}, source);
    name.style.setProperty("--run", colour ?? "");
    const result = run && run.verdict !== "AC" ? element("b.failed", {}, run.verdict) : element("b", {}, figure(score));
    return element(
      "button",
      { onclick: () => choose(index), onmousedown: releaseFocus, title: `${source} (${index + 1})` },
      name,
      result,
    );
  });
}

/** The player for the answers of one or more runs to one case. The view, the pin and the step outlast a change of run. */
export function player(recordings: Recording[], { first = 0, step = 0, signal }: PlayerOptions = {}): HTMLElement {
  let recording = recordings[first];
  let playback = new Playback(0, () => {});
  let parts: Part[] = [];
  /** The step that was asked of this run, and the one that it had. A shorter run must not lose the place. */
  let carried = { wanted: step, got: 0 };
  const stage = new Stage(recording.medium, () => paint(false));
  const pin = new Pin(stage, recording.moveOf && goToMove);
  const updatePointer = pointer(stage, pin);
  const callout = stage.node.appendChild(element("p.callout", { hidden: true }));
  stage.zoom.subject = subject;
  const buttons = runButtons(recordings, choose);
  const [top, upper, lower] = [element("div.top"), element("div.group"), element("div.group")];

  function paint(moved: boolean): void {
    try {
      stage.show(recording.draw(playback.step, playback.progress, stage.viewport));
    } catch (error) {
      stage.show(`draw.ts failed at move ${playback.step}: ${error}`);
    }
    pin.update(moved);
    stage.annotate(callout, faultMarks()[0]);
    updatePointer();
  }

  /** The shapes that mark an invalid answer's fault, in its last picture. */
  function faultMarks(): Element[] {
    if (!recording.fault?.marked || playback.step < playback.length) return [];
    return [...stage.root.querySelectorAll(`[fill="${colours.fault}"], [stroke="${colours.fault}"]`)];
  }

  /** What the reader is looking at: the pinned piece, or else the fault, or else the pieces of the current move. */
  function subject(): Element[] {
    if (pin.shape) return [pin.shape];
    const marks = faultMarks();
    if (marks.length > 0 || playback.step === 0) return marks;
    const pieces = [...stage.root.querySelectorAll<SVGElement>("[data-piece]")];
    return pieces.filter(({ dataset }) => recording.involves?.(dataset.piece!, playback.step));
  }

  function update(): void {
    for (const part of parts) part.update();
    stage.node.classList.toggle("at-fault", recording.fault !== undefined && playback.step === playback.length);
    paint(true);
  }

  function goToMove(piece: string, direction: 1 | -1): boolean {
    const found = recording.moveOf!(piece, playback.step, direction);
    if (found !== undefined) playback.seek(found);
    return found !== undefined;
  }

  function showEnd(): void {
    playback.seek(playback.length);
    const marks = faultMarks();
    if (marks.length > 0) stage.zoom.reveal(...marks);
    else stage.zoom.reset();
    stage.node.scrollIntoView({ block: "nearest" });
  }

  function choose(index: number): void {
    const { step, length, speed, playing } = playback;
    const wanted = step === carried.got ? carried.wanted : step === length ? Infinity : step;
    if (playing) playback.toggle();
    recording = recordings[index];
    playback = new Playback(recording.length, update, recording.stops);
    if (length > 0) playback.speed = speed;
    const { showing, legend } = recording;
    parts = recording.length > 0 && recording.stops?.length !== 1
      ? [deck(recording, recordings, playback), moveList(recording, playback)]
      : [];
    // Bad news goes above the board, where a narrow window shows it at once.
    const news = notices(recording, showEnd);
    const isBad = recording.fault !== undefined || (showing.run?.verdict ?? "AC") !== "AC";
    callout.textContent = recording.fault?.message ?? "";
    fill(top, heading(showing), ...isBad ? news : []);
    fill(upper, parts[0]?.node);
    fill(
      lower,
      ...isBad ? [] : news,
      copyButtons(showing),
      parts[1]?.node,
      legend !== undefined && element("p.legend", {}, legend),
      stderrOf(showing),
    );
    buttons.forEach((button, other) => button.ariaPressed = String(other === index));
    playback.seek(wanted);
    carried = { wanted, got: playback.step };
    if (playing && playback.step < playback.length) playback.toggle();
  }

  choose(first);
  signal?.addEventListener("abort", () => playback.seek(playback.step));
  const zooms = recording.medium !== "page";
  const hasPieces = stage.root.querySelector("[data-piece]") !== null || recording.moveOf !== undefined;
  const guide = listenToKeys([
    ...recordings.some(({ length }) => length > 0) ? playKeys(() => playback) : [],
    ...zooms ? viewKeys(stage.zoom) : [],
    ...hasPieces ? pinKeys(pin) : [],
    ...recordings.length > 1 ? runKeys(recordings.length, choose) : [],
  ], signal);
  const panel = element(
    "aside",
    {},
    recordings.length > 1 && element("div.runs", { role: "group", ariaLabel: "Run" }, ...buttons),
    upper,
    zooms && element("section.tools", {}, hasPieces && pin.field, zoomButtons(stage.zoom), guide.button, pin.details),
    lower,
    guide.node,
  );
  return element("main.player", {}, top, stage.node, panel);
}
