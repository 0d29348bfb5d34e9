/** Emits statements. */
import type { Body, Step, Term } from "../infer/terms.ts";
import { PLACE_MARK } from "../represent/pieces.ts";
import type { Scope } from "../syntax/tree.ts";
import { type Code, negation, primary } from "./code.ts";
import { emitArgument, emitEffect, emitValue } from "./expressions.ts";
import { placeOf } from "./variables.ts";
import type { Target, Writer } from "./writer.ts";

type StepOf<Kind extends Step["kind"]> = Step & { kind: Kind };

/** A line without its mark. */
export function unmarked(line: string): string {
  return line.replace(PLACE_MARK, "");
}

/** Whether `lines` are one statement that fits after the head of an `if` or a loop. */
export function isShort(lines: string[]): boolean {
  return lines.length === 1 && !/^(\/\/|if |for |while )|\n/.test(unmarked(lines[0]));
}

function emitBraced(writer: Writer, head: string, lines: string[]): void {
  const fits = isShort(lines) && head.length + lines[0].length < 100 && !head.includes("\n");
  if (fits && isSamePlace(writer, lines[0])) writer.add(`${head} ${unmarked(lines[0])}`);
  else writer.add(`${head} {`, ...lines, "}");
}

function isSamePlace(writer: Writer, line: string): boolean {
  const [mark] = line.matchAll(PLACE_MARK);
  return !mark || writer.output.pieces.places[+mark[1]].line === writer.place.line;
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
    if (home === "global" && variable.maybeUnset) writer.add(`${placeOf(writer, binding!)} = {};`);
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

function leaveScope(writer: Writer, scope: Scope | undefined): void {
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
    case "yield": {
      const value = emitArgument(writer, step.value).text;
      const number = writer.resumptions.length + 1;
      writer.resumptions.push(`resume_${number}`);
      return writer.add(`yielded = ${value}, resume = ${number};`, "return true;", `resume_${number}: resume = 0;`);
    }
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

function targeted(writer: Writer, target: Target | undefined, write: () => void): void {
  if (target) writer.targets.push(target);
  write();
  if (target) writer.targets.pop();
  if (target?.break) writer.add(`${target.break}:;`);
}

function loopLines(writer: Writer, target: Target, body: Body): string[] {
  const lines = linesOf(writer, body);
  return target.continue ? ["{", ...lines, "}", `${target.continue}:;`] : lines;
}

/** Statements as one expression, for the head of a loop. */
function inHead(writer: Writer, write: () => Code | undefined): string {
  const { state } = writer;
  let result: Code | undefined;
  writer.state = undefined;
  const lines = writer.block(() => result = write());
  writer.state = state;
  if (!lines.length) return result?.text ?? "";
  const isPlain = !result && lines.every((line) => /^[^ ]+( [-+*/%&|^<>]*= .*)?;$/.test(unmarked(line)));
  if (isPlain) return lines.map((line) => unmarked(line).slice(0, -1)).join(", ");
  return ["[&] {", ...lines, ...result ? [`return ${result.text};`] : [], "}()"].join("\n");
}

/** Declarations of numbers of one type as one, so that they fit in the head of a loop. */
function joined(lines: string[]): string[] {
  const parts = lines.map((line) => /^(int|i64|Num|double) (.*);$/.exec(unmarked(line)));
  if (!parts.length || !parts.every((part) => part && part[1] === parts[0]?.[1])) return lines;
  return [`${parts[0]![1]} ${parts.map((part) => part![2]).join(", ")};`];
}

function emitLoop(writer: Writer, { label, scope, start, test, step, testsLast, body }: StepOf<"loop">): void {
  const target: Target = { label, kind: "loop" };
  const heap = writer.output.storage.heapScope(writer.instance, scope);
  targeted(writer, target, () => {
    let isAlone = true;
    const lines = writer.block(() => {
      const [declarations] = writer.capture(() => {
        enterScope(writer, scope);
        for (const term of start) emitEffect(writer, term);
      });
      const before = joined(declarations);
      const condition = inHead(
        writer,
        () => test?.type.length ? emitValue(writer, test) : (test && emitEffect(writer, test), primary("false")),
      );
      const after = inHead(writer, () => {
        // Each turn has its own copy of the variables that closures capture.
        if (heap) writer.add(`${writer.locals.get(heap)} = js::make(*${writer.locals.get(heap)});`);
        return void (step && emitEffect(writer, step));
      });
      const inner = loopLines(writer, target, body);
      if (testsLast) return writer.add("do {", ...inner, `} while (${condition});`);
      isAlone = !before.length || isShort(before);
      if (!isAlone) writer.add(...before);
      const first = isAlone && before.length ? unmarked(before[0]) : ";";
      emitBraced(
        writer,
        first === ";" && !after ? `while (${condition})` : `for (${first} ${condition}; ${after})`,
        inner,
      );
    });
    writer.add(...isAlone ? lines : ["{", ...lines, "}"]);
  });
  leaveScope(writer, scope);
}

function emitEach(writer: Writer, { label, item, source, body }: StepOf<"each">): void {
  const { types, pieces } = writer.output;
  const target: Target = { label, kind: "loop" };
  const [items, type] = [emitValue(writer, source), types.of(item.slot.type)];
  if (writer.state) {
    const iterator = writer.declare(types.of(source.type), "items", items);
    writer.locals.set(item, writer.declare(type, item.name));
    targeted(
      writer,
      target,
      () =>
        writer.add(
          `while (${iterator}.advance(${writer.locals.get(item)})) {`,
          ...loopLines(writer, target, body),
          "}",
        ),
    );
    return writer.add(`${iterator}.close();`);
  }
  pieces.features.add(".begin(").add(".end(");
  targeted(writer, target, () =>
    writer.add(...writer.block(() => {
      writer.locals.set(item, writer.name(item.name));
      emitBraced(writer, `for (${type} ${writer.locals.get(item)} : ${items.text})`, loopLines(writer, target, body));
    })));
}

function emitSwitch(writer: Writer, { label, scope, value, cases }: StepOf<"switch">): void {
  enterScope(writer, scope);
  const subject = emitValue(writer, value).text;
  targeted(writer, { label, kind: "switch" }, () => {
    const lines = cases.flatMap(({ number, note, steps }) => {
      const head = `${number === undefined ? "default" : `case ${number}`}${
        note ? ` /* ${note.replaceAll("*/", "* /")} */` : ""
      }:`;
      const inner = linesOf(writer, { steps });
      return inner.length ? [`${head} {`, ...inner, "}"] : [`${head};`];
    });
    writer.add(`switch (${subject}) {`, ...lines, "}");
  });
  leaveScope(writer, scope);
}

/** A jump may enter neither a `try` nor a `catch`, so a generator jumps to the `try` and on from inside it. */
function emitResumableTry(writer: Writer, body: Body, handler: Body): void {
  const [first, start, end] = [writer.resumptions.length, writer.label("attempt"), writer.label("no_error")];
  const lines = linesOf(writer, body);
  const jumps = writer.resumptions.slice(first).map((label, i) => `if (resume == ${first + i + 1}) goto ${label};`);
  writer.resumptions.fill(start, first);
  writer.add(`${start}:`, "try {", ...jumps, ...lines, `goto ${end};`, "} catch (js::Thrown&) {", "}");
  writer.add(...linesOf(writer, handler), `${end}:;`);
}

function emitTry(writer: Writer, { body, handler, finalizer }: StepOf<"try">): void {
  const attempt = (): void => {
    const lines = linesOf(writer, body);
    writer.add(
      ...handler
        ? ["try {", ...lines, "} catch (js::Thrown&) {", ...linesOf(writer, handler), "}"]
        : ["{", ...lines, "}"],
    );
  };
  if (!finalizer) return writer.state && handler ? emitResumableTry(writer, body, handler) : attempt();
  const { state } = writer;
  const lines = writer.block(() => {
    const name = writer.name("finally");
    writer.state = undefined;
    writer.add(`js::Finally ${name} = [&] {`, ...linesOf(writer, finalizer), "};");
    writer.state = state;
    writer.add("try {", ...writer.block(attempt), "} catch (js::Thrown&) {");
    // The block may itself throw and catch something.
    const { thrown } = writer.output.analysis;
    const place = /global/.test(writer.output.storage.homeOf(thrown)) && placeOf(writer, thrown);
    writer.add(
      ...place ? [`auto passing = ${place};`, `${name}.run();`, `${place} = passing;`] : [`${name}.run();`],
      "throw;",
      "}",
    );
  });
  writer.add("{", ...lines, "}");
}
