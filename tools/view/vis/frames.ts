/** Gathers the pictures of a page. A long answer has more steps than there is time to draw, so it gets a sample. */
import { hideProgress, showProgress } from "../../base/terminal.ts";
import { PicturePacker, type Pictures } from "../replay/pictures.ts";
import type { Parts } from "./parts.ts";

/** Unless told how many, it tries this many steps, and then more while there is time. */
const MIN_FRAMES = 33;
const MAX_FRAMES = 1025;
const SECONDS = 5;
/** A browser has to hold this much of the pictures, once what they share is taken out. */
const MAX_CHARACTERS = 50e6;
/** Each step this near the one that is asked for is drawn. */
const NEARBY_STEPS = 8;

/** Every step from 0 to `last`, in such an order that any number of the first are spread evenly. */
function* coarseToFine(last: number): Generator<number> {
  yield* [last, 0];
  const gaps = [[0, last]];
  for (const [low, high] of gaps) {
    if (high - low < 2) continue;
    const middle = (low + high) >> 1;
    yield middle;
    gaps.push([low, middle], [middle, high]);
  }
}

/** The pictures of as many steps as `count` says or time allows, and of all those around `focus`. */
export async function drawFrames({ cut, at, reached }: Parts, count?: number, focus?: number): Promise<Pictures> {
  const nearby = Array.from({ length: 2 * NEARBY_STEPS + 1 }, (_, index) => focus! + index - NEARBY_STEPS)
    .filter((step) => step >= 0 && step <= reached);
  const steps = [...new Set([...nearby, ...coarseToFine(reached).take(count ?? MAX_FRAMES)])];
  const certain = nearby.length + (count ?? MIN_FRAMES);
  const packer = new PicturePacker();
  const start = performance.now();
  const timeUsed = (): number => (performance.now() - start) / 1000 / SECONDS;
  let next = 0;

  async function work(): Promise<void> {
    while (next < steps.length && (next < certain || timeUsed() < 1) && packer.characters < MAX_CHARACTERS) {
      const step = steps[next++];
      showProgress(Math.max(next / steps.length, Math.min(timeUsed(), next / certain)), "drawing");
      const picture = await at(step);
      const about = step === 0 ? { text: "", line: 0 } : cut.describe(step);
      if (picture) packer.add({ step, score: picture.score, ...about }, picture.markup);
    }
  }

  // Every run of vis must have ended before an interruption is passed on.
  const ends = await Promise.allSettled(Array.from({ length: navigator.hardwareConcurrency }, work));
  hideProgress();
  for (const end of ends) if (end.status === "rejected") throw end.reason;
  return packer.pictures();
}
