/** Lowers loops. */
import ts from "typescript";
import { type Instruction, Label, Variable } from "../ir/ir.ts";
import { lowerDeclaration, store } from "./assignments.ts";
import { type Builder, type Enclosure, type Local, mentions } from "./builder.ts";
import { lowerAwait } from "./coroutines.ts";
import { lowerCondition, lowerExpression } from "./expressions.ts";
import { declareList, initialiseName } from "./names.ts";
import { lowerBlock } from "./statements.ts";

interface Parts {
  test: () => Instruction;
  body: () => void;
  step?: () => void;
  leave?: Enclosure["leave"];
}

function loop(b: Builder, names: string[], { test, body, step = () => {}, leave }: Parts): void {
  const label = new Label(names[0] ?? "loop");
  const enclosure = {
    names,
    breakLabel: label,
    takesBreak: true,
    continue: () => b.add("continue", [], { label }),
    leave,
  };
  const blocks = b.with(
    { enclosures: [...b.at.enclosures, enclosure], isOnce: false },
    () => [b.block(test), b.block(body), b.block(step)],
  );
  b.add("loop", [], { label, blocks });
}

/** Any loop, with the labels that it has. */
export function lowerLoop(b: Builder, node: ts.IterationStatement, names: string[]): void {
  const head = "initializer" in node && node.initializer as ts.ForInitializer | undefined;
  if (head && ts.isVariableDeclarationList(head) && head.flags & ts.NodeFlags.Using) {
    return void b.refuse("`using` stands in the head of a loop; move it into a block");
  }
  if (ts.isForStatement(node)) return b.scoped(() => lowerFor(b, node, names));
  if (ts.isForOfStatement(node) || ts.isForInStatement(node)) return lowerEach(b, node, names);
  const test = (): Instruction => lowerCondition(b, (node as ts.WhileStatement).expression);
  const body = (): void => lowerBlock(b, node.statement);
  if (ts.isWhileStatement(node)) return loop(b, names, { test, body });
  const step = (): void =>
    void b.branch(b.add("not", [test()]), () => void b.add("break", [], { label: b.at.enclosures.at(-1)!.breakLabel }));
  loop(b, names, { test: () => b.constant(true), body, step });
}

function lowerFor(b: Builder, node: ts.ForStatement, names: string[]): void {
  const { initializer, condition, incrementor, statement } = node;
  if (initializer && ts.isVariableDeclarationList(initializer)) {
    declareList(b, initializer);
    for (const one of initializer.declarations) {
      lowerDeclaration(b, one, !(initializer.flags & ts.NodeFlags.BlockScoped));
    }
  } else if (initializer) lowerExpression(b, initializer);
  const isCaptured = (name: string): boolean =>
    mentions(
      statement,
      (inner) =>
        (ts.isFunctionLike(inner) || ts.isClassLike(inner)) &&
        mentions(inner, (word) => ts.isIdentifier(word) && word.text === name),
    );
  const captured = [...b.at.names.values].filter(([name]) => isCaptured(name)).map(([, local]) => local as Local);
  loop(b, names, {
    test: () => condition ? lowerCondition(b, condition) : b.constant(true),
    body: () => captured.length ? b.scoped(() => lowerWithCopies(b, statement, captured)) : lowerBlock(b, statement),
    step: () => void (incrementor && lowerExpression(b, incrementor)),
  });
}

/** Each turn of a `for` has its own copy of the variables, which matters if a function keeps one. */
function lowerWithCopies(b: Builder, body: ts.Statement, originals: Local[]): void {
  const copies = originals.map(({ variable, form }) => {
    const copy = b.declare(variable.name, form);
    copy.variable.annotation = variable.annotation;
    initialiseName(b, variable.name, b.load(variable));
    return copy.variable;
  });
  const label = new Label("turn");
  const enclosure = { ...b.at.enclosures.at(-1), continue: () => b.add("break", [], { label }) };
  const turn = b.with({ enclosures: b.at.enclosures.with(-1, enclosure) }, () => b.block(() => lowerBlock(b, body)));
  b.add("block", [], { label, blocks: [turn] });
  copies.forEach((copy, i) => copy.isReassigned && b.store(originals[i].variable, b.load(copy)));
}

/** `for…of` and `for…in`. */
function lowerEach(b: Builder, node: ts.ForOfStatement | ts.ForInStatement, names: string[]): void {
  const { initializer, statement } = node;
  const value = lowerExpression(b, node.expression);
  const declares = ts.isVariableDeclarationList(initializer);
  const target = declares ? initializer.declarations[0].name : initializer;
  const turn = (item: Instruction): void =>
    b.scoped(() => {
      if (declares) declareList(b, initializer);
      store(b, target, item, declares);
      lowerBlock(b, statement);
    });
  if (ts.isForOfStatement(node) && node.awaitModifier) return lowerEachAwaited(b, value, names, turn);

  const source = b.add("iterate", [ts.isForInStatement(node) ? b.callPrelude("forInKeys", value) : value]);
  const position = b.hold("at", b.add("firstPosition", [source]));
  const here = (op: "hasMore" | "current" | "nextPosition"): Instruction => b.add(op, [source, b.load(position)]);
  const body = (): void => {
    const item = here("current");
    if (ts.isForOfStatement(node)) return void b.add("closing", [source], { blocks: [b.block(() => turn(item))] });
    // A key that has been deleted meanwhile is passed over.
    b.branch(b.add("native", [value, item], { key: "stillHas" }), () => turn(item));
  };
  loop(b, names, {
    test: () => here("hasMore"),
    body,
    step: () => b.store(position, here("nextPosition")),
    leave: (goOn) => (b.add("close", [source]), goOn()),
  });
}

function lowerEachAwaited(b: Builder, value: Instruction, names: string[], turn: (item: Instruction) => void): void {
  const iterator = b.hold("iterator", b.callPrelude("getAsyncIterator", value));
  const step = new Variable("step", b.at.scope);
  loop(b, names, {
    test: () => {
      b.store(step, lowerAwait(b, b.callMethod(b.load(iterator), "next")));
      return b.add("not", [b.add("truthy", [b.add("get", [b.load(step), b.constant("done")])])]);
    },
    body: () => turn(b.add("get", [b.load(step), b.constant("value")])),
    leave: (goOn) => (b.callPrelude("closeAsyncIterator", b.load(iterator)), goOn()),
  });
}
