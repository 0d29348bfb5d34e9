/** Emits statements. */
import type { Body, Step, Term } from "../infer/terms.ts";
import { unmarked } from "../represent/pieces.ts";
import type { Scope } from "../syntax/tree.ts";
import { type Code, negation, primary } from "./code.ts";
import { emitTry } from "./exceptions.ts";
import { emitArgument, emitEffect, emitValue } from "./expressions.ts";
import { emitYield } from "./generators.ts";
import { emitEach, emitLoop } from "./loops.ts";
import { variableName } from "./variables.ts";
import type { Target, Writer } from "./writer.ts";

export type StepOf<Kind extends Step["kind"]> = Step & { kind: Kind };

/** Whether `lines` are one statement that fits after the head of an `if` or a loop. */
export function isShort(lines: string[]): boolean {
  return lines.length === 1 && !/^(\/\/|if |for |while )|\n/.test(unmarked(lines[0]));
}

/** Adds `head` and its body, on one line if the source has them so. */
export function emitBraced(writer: Writer, head: string, lines: string[]): void {
  const fits = isShort(lines) && head.length + lines[0].length < 100 && !head.includes("\n");
  if (fits && isSamePlace(writer, lines[0])) writer.add(`${head} ${unmarked(lines[0])}`);
  else writer.add(`${head} {`, ...lines, "}");
}

function isSamePlace(writer: Writer, line: string): boolean {
  return (writer.output.pieces.placeOf(line) ?? writer.place).line === writer.place.line;
}

export function emitIf(writer: Writer, test: Code, then: string[], otherwise: string[]): void {
  if (!then.length && otherwise.length) return emitIf(writer, negation(test), otherwise, []);
  if (!otherwise.length) return emitBraced(writer, `if (${test.text})`, then);
  const [first, ...rest] = otherwise;
  let depth = 0;
  const isOneIf = /^if \(.*\{$/s.test(unmarked(first)) && otherwise.every((line, i) => {
    depth += +line.endsWith("{") - +unmarked(line).startsWith("}");
    return depth > 0 || i === otherwise.length - 1;
  });
  const tail = isOneIf ? [first.replace(/^(\uE002\d+\uE003)?/, "$&} else "), ...rest] : ["} else {", ...otherwise, "}"];
  writer.add(`if (${test.text}) {`, ...then, ...tail);
}

/** Makes room for the variables of a scope that are not declared where they are first assigned. */
export function enterScope(writer: Writer, scope: Scope | undefined): void {
  if (!scope) return;
  const { storage, types } = writer.output;
  const heap = storage.heapScope(writer.instance, scope);
  if (heap) {
    const outer = heap.outer && writer.pointerTo(heap.outer);
    const name = writer.declare(`${heap.piece.token}*`, "scope", primary(`js::make<${heap.piece.token}>()`));
    writer.locals.set(heap, name);
    if (outer) writer.add(`${name}->outer = ${outer};`);
  }
  for (const variable of scope.variables.filter(({ hoisted }) => hoisted)) {
    const binding = writer.instance.bindings.get(variable);
    const home = binding && storage.homeOf(binding);
    if (home === "local") writer.locals.set(binding!, writer.declare(types.of(binding!.slot.type), variable.name));
    if (home === "global" && variable.maybeUnset) writer.add(`${variableName(writer, binding!)} = {};`);
  }
}

/** The lines of a body. Its heap scope is then out of reach. */
export function linesOf(writer: Writer, { scope, steps }: Body): string[] {
  const lines = writer.block(() => {
    enterScope(writer, scope);
    emitSteps(writer, steps);
  });
  leaveScope(writer, scope);
  return lines[0] === "" ? lines.slice(1) : lines;
}

export function leaveScope(writer: Writer, scope: Scope | undefined): void {
  const heap = scope && writer.output.storage.heapScope(writer.instance, scope);
  if (heap) writer.locals.delete(heap);
}

export function emitSteps(writer: Writer, steps: Step[]): void {
  for (const step of steps) {
    writer.place = writer.instance.origin ?? step.place;
    const [lines] = writer.capture(() => emitStep(writer, step));
    if (lines.length) writer.add(...(step.comments ?? []).map((line) => line && `// ${line}`), ...lines);
  }
}

function emitStep(writer: Writer, step: Step): void {
  switch (step.kind) {
    case "evaluate": {
      const [lines] = writer.capture(() => emitEffect(writer, step.value));
      const last = (term: Term): Term => term.kind === "sequence" ? last(term.operands.at(-1)!) : term;
      const { kind, type } = last(step.value);
      const isNoReturn = kind === "call" || /^js::(stop|raise|exit|fail)/.test(unmarked(lines.at(-1) ?? ""));
      return writer.add(...lines, ...type.length || isNoReturn ? [] : ["js::unreachable();"]);
    }
    case "return":
      if (writer.state) return writer.add("return false;");
      if (step.value && writer.returnsValue) return writer.add(`return ${emitArgument(writer, step.value).text};`);
      if (step.value) emitEffect(writer, step.value);
      return writer.add("return;");
    case "yield":
      return emitYield(writer, step.value);
    case "if": {
      const test = emitValue(writer, step.test);
      return emitIf(writer, test, linesOf(writer, step.then), step.otherwise ? linesOf(writer, step.otherwise) : []);
    }
    case "block":
      return targeted(writer, step.label && { label: step.label, kind: "block" }, () => {
        const lines = linesOf(writer, step.body);
        if (lines.length) writer.add("{", ...lines, "}");
      });
    case "loop":
      return emitLoop(writer, step);
    case "each":
      return emitEach(writer, step);
    case "switch":
      return emitSwitch(writer, step);
    case "break":
    case "continue": {
      const nearest = writer.targets.findLast(({ kind }) =>
        kind === "loop" || (kind === "switch" && step.kind === "break")
      );
      const target = writer.targets.findLast(({ label }) => label === step.label)!;
      if (target === nearest) return writer.add(`${step.kind};`);
      return writer.add(`goto ${target[step.kind] ??= writer.label(`${step.kind}_${step.label.name}`)};`);
    }
    case "try":
      return emitTry(writer, step);
  }
}

/** Runs `write`, which writes a statement that `break` may leave. */
export function targeted(writer: Writer, target: Target | undefined, write: () => void): void {
  if (target) writer.targets.push(target);
  write();
  if (target) writer.targets.pop();
  if (target?.break) writer.add(`${target.break}:;`);
}

function emitSwitch(writer: Writer, { label, scope, value, cases }: StepOf<"switch">): void {
  enterScope(writer, scope);
  const subject = emitValue(writer, value).text;
  targeted(writer, { label, kind: "switch" }, () => {
    const lines = cases.flatMap(({ number, note, steps }) => {
      const comment = note ? ` /* ${note.replaceAll("*/", "* /")} */` : "";
      const head = `${number === undefined ? "default" : `case ${number}`}${comment}:`;
      const inner = linesOf(writer, { steps });
      return inner.length ? [`${head} {`, ...inner, "}"] : [`${head};`];
    });
    writer.add(`switch (${subject}) {`, ...lines, "}");
  });
  leaveScope(writer, scope);
}
