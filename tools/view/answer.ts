/** Shows one answer, as a page or as one frame. */
import { pathToFileURL } from "node:url";
import type { Shape } from "../../lib/draw.ts";
import { Fault } from "../../lib/rules/fault.ts";
import { UsageError } from "../base/errors.ts";
import { note } from "../base/terminal.ts";
import { describeFault } from "../base/text.ts";
import { counted, printable } from "../base/words.ts";
import { describeCrash } from "../problem/rules/crash.ts";
import { html, PLAYER_STYLES } from "./page.ts";
import { drawingFile, isDrawn, loadPlayable } from "./playable.ts";
import { framed, svgFile } from "./replay/svg.ts";
import { Timeline } from "./replay/timeline.ts";
import type { Subject } from "./subject.ts";
import { pictured, picturedSvg, type ViewOptions } from "./vis/pictured.ts";

function titleOf({ showing }: Subject): string {
  return `${showing.name} · ${showing.problem}`;
}

/** Plays the answer here and draws one frame, the last by default. */
async function drawFrame({ testCase, showing, answerName }: Subject, step: number | undefined): Promise<Shape> {
  const { rules, drawing } = await loadPlayable(testCase.problem);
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
    if (error instanceof Fault) throw new UsageError(describeFault(testCase.path ?? testCase.name, error));
    // The place to name is in the problem's own files, even where Podium's code noticed the mistake.
    const own = (line: string): boolean => line.includes(`${pathToFileURL(testCase.problem.folder).href}/`);
    if (error instanceof Error) error.stack = error.stack?.split("\n").filter(own).join("\n");
    throw new UsageError(describeCrash(error, drawingFile(testCase.problem)));
  }
}

/** Whether the contest's own program is to draw the answer. Throws a usage error for options that need it to. */
function isPictured({ testCase: { problem } }: Subject, { frames, pad }: ViewOptions): boolean {
  if (problem.referee.picture !== undefined && !isDrawn(problem)) return true;
  if (frames === undefined && pad === undefined) return false;
  throw new UsageError(`--${pad === undefined ? "frames" : "pad"} is for a problem that a vis program draws`);
}

/** The page for an answer. */
export async function answerPage(subject: Subject, options: ViewOptions = {}): Promise<string> {
  const page = { title: titleOf(subject), styles: PLAYER_STYLES };
  if (isPictured(subject, options)) {
    const data = await pictured(subject, options);
    return html({ ...page, entry: "player/from_vis.ts", data, framesScripts: data.scripted });
  }
  const { step } = options;
  await drawFrame(subject, step);
  const { folder } = subject.testCase.problem;
  return html({ ...page, entry: "player/from_rules.ts", folder, data: { ...subject.showing, step } });
}

/** The SVG file of one frame, the last by default. */
export async function answerSvg(subject: Subject, options: ViewOptions = {}): Promise<string> {
  if (isPictured(subject, options)) return picturedSvg(subject, options);
  return svgFile(await drawFrame(subject, options.step), titleOf(subject));
}
