/** Adds samples up by function and by line. Every figure is a share of all the samples. */
import type { Sample } from "./sample.ts";
import { isLibrary, siteText, type Sources } from "./sources.ts";

/** Where the time went. Each list has the largest first. */
export interface Summary {
  samples: number;
  /** In the garbage collector. No function or line is charged with it. */
  collector: number;
  /** Outside the program's own code: starting, compiling and ending. */
  runtime: number;
  /** `self` is in the function and the built-ins that it calls, and `total` also in the functions that it calls. */
  functions: { name: string; place: string; self: number; total: number }[];
  /** The user's own lines, each with the built-ins and the library that it calls. */
  lines: { place: string; text: string; share: number }[];
}

/** The figures of some samples. */
export function summarise(samples: Sample[], sources: Sources): Summary {
  const shareOf = (some: unknown[] = []): number => some.length / samples.length;
  const running = samples.filter(({ isCollecting }) => !isCollecting);
  const stacks = running.map(({ stack }) => stack).filter((stack) => stack.length > 0);
  const innermost = Map.groupBy(stacks, ([site]) => sources.routineAt(site));
  // A recursive function counts once in each sample.
  const active = stacks.flatMap((stack) => [...new Set(stack.map((site) => sources.routineAt(site)))]);
  const functions = Array.from(Map.groupBy(active, (routine) => routine), ([routine, all]) => ({
    name: routine.name,
    place: siteText(routine),
    self: shareOf(innermost.get(routine)),
    total: shareOf(all),
  }));
  const charged = stacks.map((stack) => stack.find(({ path }) => !isLibrary(path)) ?? stack[0]);
  const lines = Array.from(Map.groupBy(charged, siteText), ([place, all]) => ({
    place,
    text: sources.textAt(all[0]),
    share: shareOf(all),
  }));
  return {
    samples: samples.length,
    collector: (samples.length - running.length) / samples.length,
    runtime: (running.length - stacks.length) / samples.length,
    functions: functions.sort((a, b) => b.self - a.self || b.total - a.total),
    lines: lines.sort((a, b) => b.share - a.share),
  };
}
