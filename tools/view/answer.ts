/** Shows one answer, as a page or as one frame. */
import { pathToFileURL } from "node:url";
import type { Shape } from "../../lib/draw.ts";
import { Fault } from "../../lib/rules/fault.ts";
import { UsageError } from "../base/errors.ts";
import { interruption } from "../base/interrupt.ts";
import { note } from "../base/terminal.ts";
import { describeFault } from "../base/text.ts";
import { counted, printable } from "../base/words.ts";
import { describeCrash } from "../problem/rules/crash.ts";
import { html } from "./page.ts";
import { drawingFile, isDrawn, loadPlayable } from "./playable.ts";
import type { Pictured } from "./replay/showing.ts";
import { framed, svgFile } from "./replay/svg.ts";
import { Timeline } from "./replay/timeline.ts";
import type { Subject } from "./subject.ts";

const PLAYER_STYLES = ["player/player.css"];

function titleOf({ showing }: Subject): string {
  return `${showing.name} · ${showing.problem}`;
}

/** Plays the answer here and draws one frame, the last by default. */
async function drawFrame({ which, showing, answerName }: Subject, step: number | undefined): Promise<Shape> {
  const { rules, drawing } = await loadPlayable(which.problem);
  try {
    const timeline = new Timeline(rules, showing.input, showing.answer);
    const last = timeline.moves.length;
    if (timeline.fault) note(printable(describeFault(answerName, timeline.fault)));
    if (step !== undefined && step > last) {
      throw new UsageError(`--step is ${step}, expected 0 to ${last}: the answer has ${counted(last, "legal move")}`);
    }
    const picture = drawing.draw(timeline.frame(step ?? last));
    if (last > 0) drawing.describe?.(timeline.moves[0]);
    framed(picture);
    return picture;
  } catch (error) {
    if (error instanceof UsageError) throw error;
    if (error instanceof Fault) throw new UsageError(describeFault(which.path ?? which.name, error));
    // The place to name is in the problem's own files, even where Podium's code noticed the mistake.
    const own = (line: string): boolean => line.includes(`${pathToFileURL(which.problem.folder).href}/`);
    if (error instanceof Error) error.stack = error.stack?.split("\n").filter(own).join("\n");
    throw new UsageError(describeCrash(error, drawingFile(which.problem)));
  }
}

function isPictured({ which: { problem } }: Subject): boolean {
  return problem.referee.picture !== undefined && !isDrawn(problem);
}

/** Has the contest's own program draw the answer. */
async function pictured({ which, showing }: Subject, step: number | undefined): Promise<Pictured> {
  const { referee, name } = which.problem;
  const { input, answer = "" } = showing;
  if (step !== undefined) throw new UsageError(`--step needs a draw.ts; the program of ${name} draws one picture only`);
  const ruling = await referee.check(which, input, answer, interruption());
  const { markup: picture } = await referee.picture!(which, input, answer, interruption());
  if (picture !== undefined) return { ...showing, input: "", answer: "", picture, ruling };
  throw new UsageError(`the program of ${name} drew nothing${ruling.message ? `: ${ruling.message}` : ""}`, 1);
}

/** The page for an answer, which opens at `step`. */
export async function answerPage(subject: Subject, step?: number): Promise<string> {
  const page = { title: titleOf(subject), styles: PLAYER_STYLES };
  if (isPictured(subject)) {
    return html({ ...page, entry: "player/picture.ts", data: await pictured(subject, step), framesScripts: true });
  }
  await drawFrame(subject, step);
  const { folder } = subject.which.problem;
  return html({ ...page, entry: "player/player.ts", folder, data: { ...subject.showing, step } });
}

/** The SVG file of the frame at `step`, the last by default. */
export async function answerSvg(subject: Subject, step?: number): Promise<string> {
  if (!isPictured(subject)) return svgFile(await drawFrame(subject, step), titleOf(subject));
  const svg = /<svg[\s>].*<\/svg>/s.exec((await pictured(subject, step)).picture)?.[0];
  if (!svg) throw new UsageError(`the program of ${subject.showing.problem} drew no SVG; leave out --svg`, 1);
  // HTML lets an SVG leave out its namespace, and a file does not.
  return svg.replace(/^<svg(?![^>]*\sxmlns=)/, '<svg xmlns="http://www.w3.org/2000/svg"') + "\n";
}
