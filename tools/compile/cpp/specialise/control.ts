/** Specialises loops, labelled blocks and handlers, and the jumps that go to them. */
import { type Block, type Instruction, type Variable } from "../ir/ir.ts";
import { BOOLEAN, constantOf, isConstant, join, type Type } from "../ir/types.ts";
import { contains } from "../ir/walk.ts";
import { type Binding, type Environment, joinBindings, merged } from "./environment.ts";
import type { Build, Frame, Region } from "./frame.ts";
import { callPrelude } from "./modules.ts";
import { assign, read } from "./variables.ts";

const MOST_PEELED = 8;

/** Runs the three parts of a loop again and again, until the types at its head cover those that come back to it. */
export function loop(f: Frame, source: Instruction, [test, body, step]: Build[]): void {
  if (isWorthPeeling(f, source) && peel(f, [test, body, step])) return;
  const { label } = source;
  const known = f.instance.loopHeads.get(label!) ?? new Map<Variable, Type>();
  f.instance.loopHeads.set(label!, known);
  const variables = new Map<Variable, Binding>(f.environment.variables);
  for (const [variable, type] of known) {
    const binding = variables.get(variable);
    if (binding) variables.set(variable, { ...binding, type: join(binding.type, type) });
  }
  f.loops++;
  for (;;) {
    f.breaks.delete(label!);
    f.continues.delete(label!);
    let outcomes: (Environment | undefined)[] = [];
    const head = f.region({ ...f.environment, variables }, () => {
      const condition = test()!;
      outcomes = f.outcomes(condition, f.environment);
      return condition;
    });
    const turn = f.region(outcomes[0], body);
    const last = f.region(merged(turn.environment, f.continues.get(label!)), step);
    if (widen(variables, last, known)) continue;
    f.loops--;
    const blocks = [head.block, turn.block, last.block];
    return f.join("loop", [], merged(outcomes[1], f.breaks.get(label!)), { label, blocks });
  }
}

/** A package's loop over `arguments` is peeled, so that each of them keeps its own type. */
function isWorthPeeling(f: Frame, { blocks }: Instruction): boolean {
  const isCopyable = (block: Block): boolean => !contains(block, ({ label, target }) => !!label || !!target);
  return f.isPackage && f.instance.source.implicit.has("arguments") && blocks.every(isCopyable);
}

/** Writes out a loop's first turns, for as long as its test is a constant. Says whether those were all. */
function peel(f: Frame, [test, body, step]: Build[]): boolean {
  for (let turn = 0; turn < MOST_PEELED; turn++) {
    const { result } = f.region(f.environment, test).block;
    if (!result || !isConstant(result.type)) break;
    test();
    if (!constantOf(result.type)) return true;
    f.loops++;
    try {
      body();
      step();
    } finally {
      f.loops--;
    }
  }
  return false;
}

/** Adds to a loop's head what comes back to it, and says whether that was anything new. */
function widen(head: Map<Variable, Binding>, { environment }: Region, known: Map<Variable, Type>): boolean {
  let hasGrown = false;
  for (const [variable, binding] of environment ? head : []) {
    const back = environment!.variables.get(variable);
    const both = back ? joinBindings(binding, back) : binding;
    const isNew = both.definitions.some(({ slot }) =>
      !binding.definitions.some((old) => old.slot.find() === slot.find())
    );
    if (both.type === binding.type && !isNew) continue;
    head.set(variable, both);
    known.set(variable, both.type);
    hasGrown = true;
  }
  return hasGrown;
}

/** A block that `break` may leave. */
export function labelled(f: Frame, { label }: Instruction, body: Build): void {
  f.breaks.delete(label!);
  const { block, environment } = f.region(f.environment, body);
  f.join("block", [], merged(environment, f.breaks.get(label!)), { label, blocks: [block] });
}

/** `break` or `continue`. */
export function jump(f: Frame, { op, label }: Instruction): never {
  const arrivals = op === "break" ? f.breaks : f.continues;
  arrivals.set(label!, merged(arrivals.get(label!), f.environment));
  f.leave(op, [], { label });
}

/** `try`. The handler may start from any state that the body has been in. */
export function attempt(f: Frame, body: Build, handler: Build, isExpected = true): void {
  f.analysis.catches.set();
  f.attempts.push(f.environment);
  f.expectedFailures += +isExpected;
  const tried = f.region(f.environment, body, "try");
  f.expectedFailures -= +isExpected;
  const handled = f.region(f.attempts.pop(), handler, "catch");
  f.join("try", [], merged(tried.environment, handled.environment), { blocks: [tried.block, handled.block] });
}

/** `throw`. In a program without a handler, it only prints the error. */
export function raise(f: Frame, value: Instruction): never {
  if (f.analysis.catches.isSet) {
    assign(f, f.analysis.thrown, value);
    f.leave("throw");
  }
  f.perform("noteThrow", []);
  return callPrelude(f, "uncaught", value) as never;
}

/** What a handler has caught. The runtime's own errors become objects only now. */
export function caught(f: Frame): Instruction {
  f.analysis.readsErrors.set();
  return f.branch(
    f.add("isFailure", [], BOOLEAN),
    () => callPrelude(f, "caughtFailure"),
    () => read(f, f.analysis.thrown),
  );
}
