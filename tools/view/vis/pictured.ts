/** Shows an answer with the contest's own `vis`. */
import { UsageError } from "../../base/errors.ts";
import { interruption } from "../../base/interrupt.ts";
import { note } from "../../base/terminal.ts";
import { counted, printable } from "../../base/words.ts";
import type { Picture } from "../../problem/problem.ts";
import { PicturePacker, type Pictures } from "../replay/pictures.ts";
import type { Pictured } from "../replay/showing.ts";
import type { Subject } from "../subject.ts";
import { cutsOf } from "./cuts.ts";
import { drawFrames } from "./frames.ts";
import { type Drawn, drawn, type Parts, partsOf } from "./parts.ts";

/** What to show of an answer. */
export interface ViewOptions {
  /** The step to open at, or to draw. */
  step?: number;
  /** How many steps `vis` is to draw. */
  frames?: number;
  /** A line of an answer that does nothing, for a `vis` that refuses a short one. */
  pad?: string;
}

function drawWith({ testCase, showing }: Subject, answer = showing.answer ?? ""): Promise<Picture> {
  return testCase.problem.referee.picture?.(testCase, showing.input, answer, interruption()) ?? Promise.resolve({});
}

/** A stored run keeps its own verdict: it came from the tester, which knows more than `vis`. */
async function rulingOn({ testCase, showing: { input, answer = "", run } }: Subject): Promise<Pictured["ruling"]> {
  return run ?? await testCase.problem.referee.check(testCase, input, answer, interruption());
}

/** The parts of the answer. Throws a usage error if `step` is not among them. */
async function findParts(subject: Subject, whole: Drawn | undefined, options: ViewOptions): Promise<Parts | undefined> {
  const { step, pad } = options;
  const parts = await partsOf(cutsOf(subject.showing.answer ?? "", pad), (part) => drawWith(subject, part), whole);
  const refusal = `the program of ${subject.showing.problem} draws no part of this answer`;
  if (!parts && pad !== undefined) throw new UsageError(`${refusal}, even when filled up with "${printable(pad)}"`);
  if (!parts && step !== undefined) throw new UsageError(`--step cannot be shown: ${refusal}`);
  if (parts && step !== undefined && step > parts.reached) {
    const drawable = counted(parts.reached, parts.cut.unit);
    throw new UsageError(`--step is ${step}, expected 0 to ${parts.reached}: ${drawable} of the answer can be drawn`);
  }
  return parts;
}

function onePicture(whole: Drawn | undefined): Pictures {
  const packer = new PicturePacker();
  if (whole) packer.add({ step: 0, score: whole.score, text: "", line: 0 }, whole.markup);
  return packer.pictures();
}

/** The data of a page. With no picture at all, the page still has the texts to copy. */
export async function pictured(subject: Subject, options: ViewOptions): Promise<Pictured> {
  const { showing } = subject;
  const { step, frames, pad } = options;
  const ruling = await rulingOn(subject);
  const whole = drawn(await drawWith(subject));
  const parts = frames === 1 && step === undefined ? undefined : await findParts(subject, whole, options);
  const pictures = parts ? await drawFrames(parts, frames, step) : onePicture(whole);
  if (pictures.frames.length === 0) {
    note(`${printable(showing.problem)} has no picture of this answer; the page has its texts to copy`);
  }
  // A handler such as onclick, without a script, calls what only the web visualiser has.
  const scripted = pictures.tags.some((tag) => /^<script/i.test(tag));
  return { ...showing, step, pictures, unit: parts?.cut.unit ?? "line", pad, scripted, ruling };
}

/** The SVG file that `vis` draws of the whole answer, or of the part up to `step`. */
export async function picturedSvg(subject: Subject, options: ViewOptions): Promise<string> {
  const program = `the program of ${subject.showing.problem}`;
  let picture = drawn(await drawWith(subject));
  if (options.step !== undefined) {
    const { cut, at } = (await findParts(subject, picture, options))!;
    picture = await at(options.step);
    if (!picture) throw new UsageError(`${program} drew nothing after ${counted(options.step, cut.unit)}`, 1);
  }
  if (!picture) {
    const { message } = await rulingOn(subject);
    throw new UsageError(`${program} drew nothing${message ? `: ${message}` : ""}`, 1);
  }
  const svg = /<svg[\s>].*<\/svg>/s.exec(picture.markup)?.[0];
  if (!svg) throw new UsageError(`${program} drew no SVG; leave out --svg`, 1);
  // HTML lets an SVG leave out its namespace, and a file does not.
  return svg.replace(/^<svg(?![^>]*\sxmlns=)/, '<svg xmlns="http://www.w3.org/2000/svg"') + "\n";
}
