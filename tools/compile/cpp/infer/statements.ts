/** Infers statements, leaving out those that cannot be reached. */
import { type Block, type Expression, type FunctionNode, mayWrite, type Statement, Use } from "../syntax/tree.ts";
import { isWhole } from "./arithmetic.ts";
import { declare } from "./assignments.ts";
import { itemsOf, mapped } from "./collections.ts";
import { equality } from "./comparisons.ts";
import { inferThrow, inferTry } from "./exceptions.ts";
import { inferEffect } from "./expressions.ts";
import type { Frame } from "./frame.ts";
import { boundOf, factsOf } from "./narrowing.ts";
import { choose, inferCondition } from "./operators.ts";
import { INT32, within } from "./ranges.ts";
import { type Body, constant, type Instruction, native, read, type Step, stop, type Term, writing } from "./terms.ts";
import { atomOf, Grade, INT, knownValue, NEVER, only, type Type } from "./types.ts";

export type StatementOf<Kind extends Statement["kind"]> = Statement & { kind: Kind };

/** What a statement becomes, and whether the one after it can be reached. */
export type Outcome = [instructions: Instruction[], completes: boolean];

/** Steps, and whether their end can be reached. */
export interface Flow extends Body {
  completes: boolean;
}

function evaluate(value: Term): Outcome {
  return [[{ kind: "evaluate", value }], value.type.length > 0];
}

export function inferStatements(frame: Frame, statements: Statement[]): Flow {
  const steps: Step[] = [];
  const { facts } = frame;
  const completes = statements.every((statement) => {
    const [instructions, completes] = inferStatement(frame, statement);
    const { place, comments } = statement;
    steps.push(
      ...instructions.map((instruction, k) => ({ place, comments: k ? undefined : comments, ...instruction })),
    );
    return completes;
  });
  frame.facts = facts;
  return { steps, completes };
}

/** The body of a function, which ends with a `return` if it can reach its end. */
export function inferFunctionBody(frame: Frame, node: FunctionNode): Step[] {
  const { steps, completes } = inferStatements(frame, node.body);
  const place = node.body.at(-1)?.place ?? node.place;
  if (!completes) return steps;
  if (node.mustReturn) {
    return [...steps, { kind: "evaluate", value: stop(`${node.name} has ended without a result`), place }];
  }
  return [
    ...steps,
    ...inferReturn(frame, { kind: "constant", value: undefined, place })[0].map((step) => ({ ...step, place })),
  ];
}

export function inferBlock(frame: Frame, { scope, body }: Block, first?: () => Term): Flow {
  const before: Step[] = first ? [{ kind: "evaluate", value: first(), place: frame.place }] : [];
  const { steps, completes } = inferStatements(frame, body);
  return { scope, steps: [...before, ...steps], completes };
}

function inferStatement(frame: Frame, statement: Statement): Outcome {
  switch (statement.kind) {
    case "evaluate":
      frame.statement = statement.value;
      return evaluate(inferEffect(frame, statement.value));
    case "block": {
      const [body, { label }] = [inferBlock(frame, statement.block), statement];
      return [[{ kind: "block", body, label }], body.completes || (!!label && frame.left.has(label))];
    }
    case "if":
      return inferIf(frame, statement);
    case "loop":
      return inferLoop(frame, statement);
    case "each":
      return inferEach(frame, statement);
    case "switch":
      return inferSwitch(frame, statement);
    case "break":
    case "continue":
      (statement.kind === "break" ? frame.left : frame.continued).add(statement.label);
      return [[{ kind: statement.kind, label: statement.label }], false];
    case "return":
      return inferReturn(frame, statement.value);
    case "throw":
      return evaluate(frame.at(statement.value, () => inferThrow(frame, statement.value)));
    case "yield": {
      const value = frame.at(statement.value, () => {
        if (frame.finalizers.length) frame.refuse("`yield` stands in a `finally` block; yield after it");
        return frame.store(only(frame.instance.result.type, "iterator")!.shape.root.item, frame.value(statement.value));
      });
      return value.type.length ? [[{ kind: "yield", value }], true] : evaluate(value);
    }
    case "try":
      return inferTry(frame, statement);
  }
}

function inferIf(frame: Frame, { test: condition, then, otherwise }: StatementOf<"if">): Outcome {
  const test = inferCondition(frame, condition);
  const known = knownValue(test.type);
  if (!test.type.length) return evaluate(test);
  if (known !== undefined) {
    const taken = known ? then : otherwise;
    const body = taken && frame.assuming(condition, !!known, () => inferBlock(frame, taken));
    return [
      [{ kind: "evaluate", value: test }, ...body ? [{ kind: "block", body } as const] : []],
      body?.completes ?? true,
    ];
  }
  const first = frame.assuming(condition, true, () => inferBlock(frame, then));
  const second = otherwise && frame.assuming(condition, false, () => inferBlock(frame, otherwise));
  if (!first.completes) frame.facts = [...frame.facts, ...factsOf(condition, false)];
  return [[{ kind: "if", test, then: first, otherwise: second }], first.completes || (second?.completes ?? true)];
}

function inferLoop(frame: Frame, loop: StatementOf<"loop">): Outcome {
  const { label, scope, testsLast } = loop;
  const start: Term[] = [];
  const starts = loop.start.every((part) => {
    start.push(inferEffect(frame, part));
    return start.at(-1)!.type.length > 0;
  });
  frame.repeats++;
  const inferTest = (): Term => loop.test ? inferCondition(frame, loop.test) : constant(true);
  let test = !starts ? stop("unreachable") : testsLast ? constant(true) : inferTest();
  const runs = test.type.length > 0 && knownValue(test.type) !== false;
  const { bounds } = frame;
  frame.bounds = [...bounds, ...boundOf(loop, test)];
  const body: Flow = runs ? inferBlock(frame, loop.block) : { steps: [], completes: false };
  const repeats = body.completes || frame.continued.has(label);
  const step = repeats && loop.step ? inferEffect(frame, loop.step) : undefined;
  frame.bounds = bounds;
  if (repeats && testsLast) test = inferTest();
  frame.repeats--;
  const ends = test.type.length > 0 && knownValue(test.type) !== true;
  return [[{ kind: "loop", label, scope, start, test, step, testsLast, body }], ends || frame.left.has(label)];
}

function inferEach(frame: Frame, { label, variable, source: iterable, block }: StatementOf<"each">): Outcome {
  let type: Type = NEVER;
  const source = frame.at(iterable, () => {
    let items = itemsOf(frame, frame.value(iterable));
    // In a generator, a loop's position must outlast a `yield`, so it is kept in an iterator.
    if (frame.instance.node.isGenerator && !only(items.source.type, "iterator")) {
      items = mapped(frame, items, ([item]) => item);
    }
    type = items.item;
    // Going through an iterator changes it.
    return only(items.source.type, "iterator") ? writing("$0", items.source.type, items.source) : items.source;
  });
  if (!source.type.length) return evaluate(source);
  const item = frame.temporary(variable.name, type);
  frame.site = iterable;
  frame.repeats++;
  const body = type.length ? inferBlock(frame, block, () => declare(frame, variable, read(item), item)) : { steps: [] };
  frame.repeats--;
  return [[{ kind: "each", label, item, source, body }], true];
}

function inferSwitch(frame: Frame, { label, scope, value: subject, cases }: StatementOf<"switch">): Outcome {
  let numbers = cases.map(({ test }, i) => test && i);
  const value = frame.at(subject, () => {
    const value = frame.value(subject, Use.Compared);
    const tests = cases.map(({ test }) => test && frame.infer(test));
    const known = tests.map((test) =>
      test && (test.kind === "constant" || test.kind === "variable" ? only(test.type, "number") : undefined)
    );
    const isPlain = known.every((atom, i) =>
      !tests[i] || (atom?.grade === Grade.Whole && atom.lo === atom.hi && within(atom, INT32))
    );
    if (only(value.type, "number") && isPlain && new Set(known.map((atom) => atom?.value)).size === known.length) {
      numbers = known.map((atom) => atom?.value);
      return isWhole(value) ? value : native("js::case_number($0)", INT, value);
    }
    // A case may assign to the variable that is the subject, so that is copied.
    const isAtRisk = value.kind === "variable" && cases.some(({ test }) => test && mayWrite(test));
    const held = frame.hold(isAtRisk ? native("$0", value.type, value) : value);
    const search = (i: number): Term => {
      if (i === tests.length) return constant(-1);
      const test = tests[i] && frame.attempt(() => equality(frame, held, frame.operand(tests[i]!), false));
      return test ? choose(test, () => constant(i), () => search(i + 1)) : search(i + 1);
    };
    return search(0);
  });
  if (!value.type.length) return evaluate(value);
  const flows = cases.map(({ body }) => inferStatements(frame, body));
  const noteOf = (test?: Expression): string | undefined =>
    test?.kind === "variable"
      ? test.variable.name
      : test?.kind === "constant" && typeof test.value === "string"
      ? JSON.stringify(test.value)
      : undefined;
  const lowered = flows.map(({ steps }, i) => ({ number: numbers[i], note: noteOf(cases[i].test), steps }));
  const completes = cases.every(({ test }) => test) || flows.at(-1)!.completes || frame.left.has(label);
  return [[{ kind: "switch", label, scope, value, cases: lowered }], completes];
}

function inferReturn(frame: Frame, result: Expression): Outcome {
  const { node, deliver, use } = frame.exit;
  const { awaited } = frame;
  if (node.isAsync) frame.awaited = result;
  const value = frame.at(result, () => {
    if (frame.finalizers.includes(node)) frame.refuse("`return` leaves a `finally` block; return after it");
    const isBare = result.kind === "constant" && result.value === undefined;
    if (!isBare && (node.constructs || node.isGenerator)) {
      frame.refuse(`${node.name} is a constructor or generator that returns a value; use a bare \`return\``);
    }
    // A returned read stays strict, which is faster, if all that is known is that some caller may not use the result.
    const isExpected = use > Use.Spare || result.kind === "call" || atomOf(frame.instance.result.type, "string");
    return deliver ? deliver(frame.value(result, isExpected ? use : Use.Strict)) : inferEffect(frame, result);
  });
  frame.awaited = awaited;
  if (!value.type.length) return evaluate(value);
  return [deliver ? [{ kind: "return", value }] : [{ kind: "evaluate", value }, { kind: "return" }], false];
}
