/** Has a contest's `vis` draw parts of an answer. */
import type { Picture } from "../../problem/problem.ts";
import type { Cut } from "./cuts.ts";

/** The search for a cut is given up after this long, which only a `vis` that hangs on a part takes. */
const SEARCH_SECONDS = 30;
/** A cut that gives this many different pictures is taken without trying the rest. */
const CONVINCING_PICTURES = 3;

/** Runs `vis` on an answer. */
export type Draw = (answer: string) => Promise<Picture>;

/** A picture that shows something. */
export type Drawn = Picture & { markup: string };

/** Most `vis` programs refuse an answer by writing an empty page. */
export function drawn({ markup, score }: Picture): Drawn | undefined {
  return markup !== undefined && /\S/.test(markup.replace(/<\/?(html|body)>/gi, "")) ? { markup, score } : undefined;
}

/** An answer, cut in a way that `vis` accepts. */
export interface Parts {
  cut: Cut;
  /** The picture after some steps, if `vis` draws one. */
  at(step: number): Promise<Drawn | undefined>;
  /** The greatest step that is known to have a picture. */
  reached: number;
}

/** Tries a cut on a few steps, and counts the different pictures: a `vis` may draw the bare input for whatever it refuses. */
async function tried(parts: Omit<Parts, "reached">): Promise<Parts & { pictures: number }> {
  const { length } = parts.cut;
  const steps = new Set([length >> 1, 1, 2, length >> 2, 3 * length >> 2].filter((step) => step > 0 && step < length));
  const seen = new Set<string>();
  let reached = 0;
  for (const [index, step] of [...steps].entries()) {
    if (parts.cut.isLongShot && seen.size < Math.min(index, 2)) break;
    const picture = await parts.at(step);
    if (!picture) continue;
    reached = Math.max(reached, step);
    seen.add(picture.markup);
  }
  // One picture proves little, unless there is only one part.
  return { ...parts, reached, pictures: seen.size === 1 && steps.size > 1 ? 0 : seen.size };
}

/** The one of `cuts` that `vis` draws best, if it draws any. `whole` is its picture of the whole answer. */
export async function partsOf(cuts: Cut[], draw: Draw, whole: Drawn | undefined): Promise<Parts | undefined> {
  const deadline = performance.now() + 1000 * SEARCH_SECONDS;
  // Cuts of different sizes meet in the middle.
  const probes = new Map<string, Promise<Picture>>();
  const probe = (part: string): Promise<Picture> => {
    if (!probes.has(part)) probes.set(part, draw(part));
    return probes.get(part)!;
  };
  const steps = (cut: Cut, draw: Draw): Parts["at"] => async (step) =>
    step === cut.length ? whole : drawn(await draw(cut.part(step)));
  let best: Awaited<ReturnType<typeof tried>> | undefined;
  for (const cut of cuts) {
    const next = await tried({ cut, at: steps(cut, probe) });
    if (next.pictures > (best?.pictures ?? 0)) best = next;
    if (next.pictures >= CONVINCING_PICTURES || performance.now() > deadline) break;
  }
  return best && { cut: best.cut, at: steps(best.cut, draw), reached: whole ? best.cut.length : await lastDrawn(best) };
}

/** Bisects for the last step before the fault of an answer that `vis` does not draw whole. */
async function lastDrawn({ cut, at, reached }: Parts): Promise<number> {
  for (let refused = cut.length; refused - reached > 1;) {
    const middle = (reached + refused) >> 1;
    if (await at(middle)) reached = middle;
    else refused = middle;
  }
  return reached;
}
