/** Lowers generators and async functions to a coroutine, and calls of the prelude's object that drives it. */
import ts from "typescript";
import { Fn, type Instruction, Label } from "../ir/ir.ts";
import { slotKey } from "../ir/kinds.ts";
import type { Builder } from "./builder.ts";
import { lowerExpression } from "./expressions.ts";
import { inFunction } from "./functions.ts";
import { leaveFunction } from "./jumps.ts";

/** Makes the driver, gives it the coroutine that `lower` makes, and returns what the caller gets. */
export function startCoroutine(
  b: Builder,
  { isAsync, isGenerator }: { isAsync: boolean; isGenerator: boolean },
  lower: () => void,
): Instruction {
  const driver = b.callPrelude(!isGenerator ? "newTask" : isAsync ? "newAsyncGenerator" : "newGenerator");
  const self = b.hold(isGenerator ? "generator" : "task", driver);
  const { fn, scope, names } = b.at;
  const target = Object.assign(new Fn(`${fn.name}_resume`, fn.place, scope), { isCoroutine: true, isOnce: fn.isOnce });
  target.form = "arrow";
  inFunction(b, target, undefined, () => {
    // A `var` may name a parameter again.
    for (const [name, binding] of names.values) b.at.names.values.set(name, binding);
    b.with({ coroutine: { self, isAsync, isGenerator } }, lower);
    b.add("return", [b.constant(false)]);
  });
  b.add("set", [driver, b.constant(slotKey("resume")), b.add("closure", [], { target })]);
  return isGenerator ? driver : b.callMethod(driver, slotKey("start"));
}

/** The body of a generator or an async function. */
export function lowerCoroutine(b: Builder, form: { isAsync: boolean; isGenerator: boolean }, lower: () => void): void {
  const made = startCoroutine(b, form, () => {
    lower();
    b.callMethod(b.load(b.at.coroutine!.self), slotKey("setResult"), b.constant(undefined));
  });
  b.add("return", [made]);
}

/** `await value`. */
export function lowerAwait(b: Builder, value: Instruction): Instruction {
  if (!b.at.coroutine?.isAsync) return b.refuse("`await` stands outside an async function; make the function async");
  const promise = b.hold("promise", b.callPrelude("awaitValue", b.load(b.at.coroutine.self), value));
  b.add("suspend");
  return b.callMethod(b.load(promise), slotKey("outcome"));
}

/** `yield value` or `yield* value`. */
export function lowerYield(b: Builder, node: ts.YieldExpression): Instruction {
  const value = node.expression ? lowerExpression(b, node.expression) : b.constant(undefined);
  if (!b.at.coroutine?.isGenerator) return b.refuse("`yield` stands outside a generator; write `function*`");
  const { self, isAsync } = b.at.coroutine;
  const pause = (item: Instruction): void => {
    b.add("set", [b.load(self), b.constant(slotKey("current")), item]);
    b.add("suspend");
  };
  const returnIfAsked = (asker: Instruction): void =>
    void b.branch(b.callMethod(asker, slotKey("isReturning")), () => leaveFunction(b, b.constant(false)));
  if (!node.asteriskToken) {
    pause(isAsync ? lowerAwait(b, value) : value);
    returnIfAsked(b.load(self));
    return b.callMethod(b.load(self), slotKey("received"));
  }
  const inner = b.hold("inner", b.callPrelude(isAsync ? "delegateAsync" : "delegate", b.load(self), value));
  const awaitStep = (): Instruction => {
    const answer = lowerAwait(b, b.callMethod(b.load(inner), slotKey("request")));
    return b.callMethod(b.load(inner), slotKey("accept"), answer);
  };
  const blocks = [
    b.block(isAsync ? awaitStep : () => b.callMethod(b.load(inner), slotKey("step"))),
    b.block(() => pause(b.add("get", [b.load(inner), b.constant(slotKey("current"))]))),
    b.block(() => {}),
  ];
  b.add("loop", [], { label: new Label("loop"), blocks });
  returnIfAsked(b.load(inner));
  return b.callMethod(b.load(inner), slotKey("result"));
}
