/**
 * The second pass: from generic IR to typed IR. It is a partial evaluator. It runs the program on types in place of
 * values, again and again until it learns nothing, and what it did in the last run is the typed program.
 */
import { refusalFor } from "../../refusal.ts";
import { Fn } from "../ir/ir.ts";
import { BOOLEAN } from "../ir/types.ts";
import { reachedFrom } from "../ir/walk.ts";
import type { Program } from "../lower/program.ts";
import { preludePath } from "../lower/sources.ts";
import { Analysis, type Guessing, Instance, TooMuchWork } from "./analysis.ts";
import { call } from "./calls.ts";
import { attempt } from "./control.ts";
import type { Frame } from "./frame.ts";
import { checkInitialisation } from "./initialisation.ts";
import { mergeTwins } from "./instances.ts";
import { specialiseInstance } from "./instructions.ts";
import { callPrelude, importValue } from "./modules.ts";
import { read } from "./variables.ts";

/** Merging some instances may make twins of their callees. */
const MOST_MERGES = 3;

/** A program in typed IR. */
export interface TypedProgram {
  main: Fn;
  /** Whether it has a handler, so that an error must be thrown and not just printed. */
  catches: boolean;
  /** Whether it mixes its values so much that speed has given way to size. */
  isThrifty: boolean;
}

/** Runs the modules in order, then the events, and ends the process. */
function start(f: Frame): void {
  const { analysis } = f;
  const { order, snapshot } = analysis.program;
  const runModule = (instance: Instance): void => {
    analysis.run(instance);
    f.add("call", [f.constant(undefined)], instance.code.result.type, { target: instance.code });
  };
  const runAll = (): void => {
    analysis.startedMore.read();
    [...analysis.started, ...analysis.restorer.inOrder].forEach(runModule);
    for (const module of order) if (!snapshot.has(module)) runModule(analysis.moduleInstance(module));
    if (analysis.usesEvents.isSet) call(f, importValue(f, preludePath("events"), "runEvents"), { items: [] });
    callPrelude(f, "finish");
  };
  const report = (): void => {
    f.branch(f.add("isFailure", [], BOOLEAN), () => f.leave("rethrow"));
    callPrelude(f, "uncaught", read(f, analysis.thrown));
  };
  if (analysis.catches.isSet) attempt(f, runAll, report, false);
  else runAll();
}

/** A refusal that names the function that has led to the most instances. */
function tooDynamic({ instances }: Analysis): Error {
  const ownerOf = (instance: Instance): Fn =>
    instance.source.place.module.origin === "prelude" && instance.caller ? ownerOf(instance.caller) : instance.source;
  const [[{ place }]] = [...Map.groupBy(instances.values(), ownerOf)].sort(([, a], [, b]) => b.length - a.length);
  const message = "this code mixes too many kinds of object to become C++; do without it, or use --engine js";
  return refusalFor([{ ...place, message }]);
}

/** The typed IR of a program that makes the given guesses. If that takes too much work, it tries again thriftily. */
export function specialise(program: Program, guessing: Guessing, isThrifty = false): TypedProgram {
  const analysis: Analysis = new Analysis(program, guessing, isThrifty, (one) => specialiseInstance(analysis, one));
  const source = Object.assign(new Fn("start", program.order.at(-1)!.main.place, undefined), { isOnce: true });
  const main = Object.assign(new Instance(analysis, source), { build: start });
  try {
    main.invalidate();
    for (let round = 0; analysis.dirty.size; round++) {
      analysis.settle(main);
      const functions = reachedFrom(main.code);
      const called = new Set(functions.map((code) => analysis.instances.get(code)!));
      if (round >= MOST_MERGES || !mergeTwins(analysis, called)) checkInitialisation(functions);
    }
  } catch (error) {
    if (!(error instanceof TooMuchWork)) throw error;
    if (isThrifty) throw tooDynamic(analysis);
    return specialise(program, guessing, true);
  }
  return { main: main.code, catches: analysis.catches.isSet, isThrifty };
}
