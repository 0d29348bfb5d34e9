/**
 * The second pass: from generic IR to typed IR. It is a partial evaluator. It runs the program on types in place of
 * values, again and again until it learns nothing, and what it did in the last run is the typed program.
 */
import { Fn } from "../ir/ir.ts";
import { BOOLEAN } from "../ir/types.ts";
import { reachedFrom } from "../ir/walk.ts";
import type { Program } from "../lower/program.ts";
import { preludePath } from "../lower/sources.ts";
import { Analysis, type Guessing, Instance } from "./analysis.ts";
import { call } from "./calls.ts";
import { attempt } from "./control.ts";
import { Frame } from "./frame.ts";
import { checkInitialisation } from "./initialisation.ts";
import { specialiseInstance } from "./instructions.ts";
import { callPrelude, importValue } from "./modules.ts";
import { read } from "./variables.ts";

/** A program in typed IR. */
export interface TypedProgram {
  main: Fn;
  /** Whether it has a handler, so that an error must be thrown and not just printed. */
  catches: boolean;
}

/** Runs the modules in order, then the events, and ends the process. */
function specialiseStart(analysis: Analysis, start: Instance): void {
  const f = new Frame(analysis, start);
  const runModule = (instance: Instance): void => {
    analysis.run(instance);
    f.add("call", [f.constant(undefined)], instance.code.result.type, { target: instance.code });
  };
  const runAll = (): void => {
    analysis.startedMore.read();
    [...analysis.started].forEach(runModule);
    for (const module of analysis.program.order) runModule(analysis.moduleInstance(module));
    if (analysis.usesEvents.isSet) call(f, importValue(f, preludePath("events"), "runEvents"), { items: [] });
    callPrelude(f, "finish");
  };
  const report = (): void => {
    f.branch(f.add("isFailure", [], BOOLEAN), () => f.leave("rethrow"));
    callPrelude(f, "uncaught", read(f, analysis.thrown));
  };
  start.code.body =
    f.region(f.environment, analysis.catches.isSet ? () => attempt(f, runAll, report, false) : runAll).block;
}

/** The typed IR of a program that makes the given guesses. */
export function specialise(program: Program, guessing: Guessing): TypedProgram {
  const analysis: Analysis = new Analysis(
    program,
    guessing,
    (instance) => (instance === start ? specialiseStart : specialiseInstance)(analysis, instance),
  );
  const source = Object.assign(new Fn("start", program.order.at(-1)!.main.place, undefined), { isOnce: true });
  const start: Instance = new Instance(analysis, source);
  for (start.invalidate(); analysis.dirty.size; checkInitialisation(reachedFrom(start.code))) analysis.settle();
  return { main: start.code, catches: analysis.catches.isSet };
}
