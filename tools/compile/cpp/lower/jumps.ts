/** Lowers `break`, `continue`, `return` and `try`, which must run each `finally` on their way. */
import ts from "typescript";
import { type Instruction, Label, Variable } from "../ir/ir.ts";
import { slotKey } from "../ir/kinds.ts";
import { lowerDeclaration, store } from "./assignments.ts";
import type { Builder } from "./builder.ts";
import { lowerAwait } from "./coroutines.ts";
import { namesIn, readName } from "./names.ts";
import { lowerBlock } from "./statements.ts";

/** Leaves all enclosures but the outermost `depth`, and then runs `arrive`. */
function leaveTo(b: Builder, depth: number, arrive: () => void): void {
  const { enclosures } = b.at;
  const next = enclosures.findLastIndex(({ leave }, i) => leave && i >= depth);
  if (next < 0) return arrive();
  const outer = { enclosures: enclosures.slice(0, next) };
  enclosures[next].leave!(() => b.with(outer, () => leaveTo(b, depth, arrive)));
}

/** `break` or `continue`. */
export function lowerJump(b: Builder, node: ts.BreakOrContinueStatement): void {
  const isBreak = ts.isBreakStatement(node);
  const depth = b.at.enclosures.findLastIndex((enclosure) =>
    node.label ? enclosure.names?.includes(node.label.text) : isBreak ? enclosure.takesBreak : enclosure.continue
  );
  const target = b.at.enclosures[depth];
  if (!target || (!isBreak && !target.continue)) b.refuse("this jump has nowhere to go; move it");
  else if (isBreak) leaveTo(b, depth, () => b.add("break", [], { label: target.breakLabel }));
  else leaveTo(b, depth + 1, target.continue!);
}

/** Returns `value` from the current function, be it a coroutine or not. `finish` does so once each `finally` has run. */
export function leaveFunction(
  b: Builder,
  value: Instruction,
  finish = (result: Instruction): void => void b.add("return", [result]),
): void {
  if (value.op === "constant" || !b.at.enclosures.some(({ leave }) => leave)) return leaveTo(b, 0, () => finish(value));
  const result = new Variable("result", b.at.scope);
  b.store(result, value);
  leaveTo(b, 0, () => finish(b.load(result)));
}

/** `return value`. */
export function lowerReturn(b: Builder, value: Instruction): void {
  const { coroutine, fn } = b.at;
  if (coroutine) {
    leaveFunction(b, value, (result) => {
      b.callMethod(b.load(coroutine.self), slotKey("setResult"), result);
      b.add("return", [b.constant(false)]);
    });
  } else if (fn.form === "derived") {
    leaveFunction(b, b.add("constructed", [b.load(b.implicit("this")!), value]));
  } else {
    // The difference of two ints, as a comparator gives it, need not be one.
    const isDifference = value.key === "-" && fn.resultAnnotation === "int";
    leaveFunction(b, isDifference ? value : b.annotated(value, fn.resultAnnotation));
  }
}

/** `try`. */
export function lowerTry(b: Builder, { tryBlock, catchClause, finallyBlock }: ts.TryStatement): void {
  const guarded = (): void => {
    if (!catchClause) return lowerBlock(b, tryBlock);
    const name = catchClause.variableDeclaration?.name;
    const handle = (): void => {
      if (name) namesIn(name).forEach((text) => b.declare(text, "let"));
      if (name) store(b, name, b.add("caught"), true);
      lowerBlock(b, catchClause.block);
    };
    b.add("try", [], { blocks: [b.block(() => lowerBlock(b, tryBlock)), b.block(() => b.scoped(handle))] });
  };
  if (finallyBlock) withFinally(b, guarded, () => lowerBlock(b, finallyBlock));
  else guarded();
}

/** `using`, from its declaration number `first` on. `rest` lowers the statements that follow it in its block. */
export function lowerUsing(b: Builder, list: ts.VariableDeclarationList, rest: () => void, first = 0): void {
  const declaration = list.declarations[first];
  if (!declaration) return rest();
  const isAsync = (list.flags & ts.NodeFlags.BlockScoped) === ts.NodeFlags.AwaitUsing;
  lowerDeclaration(b, declaration, false);
  const disposer = b.hold(
    "dispose",
    b.callPrelude("disposerOf", readName(b, namesIn(declaration.name)[0]), b.constant(isAsync)),
  );
  withFinally(b, () => lowerUsing(b, list, rest, first + 1), () => {
    const result = b.add("call", [b.load(disposer), b.constant(undefined)]);
    if (isAsync) lowerAwait(b, result);
  });
}

/** Each way out of `guarded` notes its number and goes to the one copy of `finalise`, after which it goes on. */
function withFinally(b: Builder, guarded: () => void, finalise: () => void): void {
  const [label, exit, error] = [new Label("finally"), b.hold("exit", b.constant(0)), new Variable("error", b.at.scope)];
  const exits: (() => void)[] = [() => b.add("throw", [b.load(error)])];
  const leave = (goOn: () => void): void => {
    b.store(exit, b.constant(exits.push(goOn)));
    b.add("break", [], { label });
  };
  const attempt = (): void => {
    const body = b.block(() => b.with({ enclosures: [...b.at.enclosures, { leave }] }, guarded));
    const handler = b.block(() => {
      b.store(error, b.add("caught"));
      b.store(exit, b.constant(1));
    });
    b.add("try", [], { blocks: [body, handler] });
  };
  b.add("block", [], { label, blocks: [b.block(attempt)] });
  finalise();
  exits.forEach((goOn, i) => b.branch(b.add("binary", [b.load(exit), b.constant(i + 1)], { key: "===" }), goOn));
}
