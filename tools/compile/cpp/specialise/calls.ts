/** Specialises calls and `new`. */
import type { Closure, Implicit, Instruction } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { BOOLEAN, constantOf, isConstant, ofClosures, shapeOf, type Type } from "../ir/types.ts";
import { arrayOf, itemsOf, lengthOf, readItem } from "./arrays.ts";
import { fail, present } from "./errors.ts";
import { type Frame, underlying } from "./frame.ts";
import { tested, used } from "./guesses.ts";
import { inputsOf, instanceFor, isYoungerThan } from "./instances.ts";
import { callShared, isLikelyConstructor, isMegamorphic, shares } from "./megamorphic.ts";
import { callPrelude } from "./modules.ts";
import { newObject, setPrototype } from "./objects.ts";
import { get } from "./properties.ts";
import { annotate } from "./variables.ts";

/** The arguments of a call: each by itself, or if their number is not known, an array. */
export type Arguments = Instruction[] | { list: Instruction };

/** What a call passes. */
export interface Call {
  self?: Instruction;
  items: Arguments;
  newTarget?: Instruction;
  /** How the source names the callee. */
  name?: string;
}

/** The items of an array, as arguments. */
export function asArguments(f: Frame, array: Instruction): Arguments {
  return itemsOf(f, array) ?? { list: array };
}

/** Builds `handle` for each function that `callee` may be. */
export function byClosure(
  f: Frame,
  callee: Instruction,
  handle: (value: Instruction, closure: Closure) => Instruction | void,
): Instruction {
  const { closures } = callee.type;
  const from = (i: number): Instruction => {
    const closure = closures[i];
    const take = (): Instruction =>
      f.inCase(
        closure.id,
        () => handle(closures.length > 1 ? f.narrow(callee, ofClosures([closure])) : callee, closure),
      );
    return i === closures.length - 1
      ? take()
      : f.branch(f.add("isClosure", [callee], BOOLEAN, { closure }), take, () => from(i + 1));
  };
  return f.withCases(() => from(0));
}

/** Builds `handle` for each kind, each function and each singleton that `value` may be. */
export function byIdentity(
  f: Frame,
  value: Instruction,
  handle: (value: Instruction) => Instruction | void,
): Instruction {
  return f.dispatch(value, (part) => part.type.closures.length ? byClosure(f, part, handle) : handle(part));
}

function byFunction(
  f: Frame,
  callee: Instruction,
  error: string,
  handle: Parameters<typeof byClosure>[2],
): Instruction {
  const isPlain = !f.analysis.readsErrors.isSet && callee.type.kinds & K.FUNCTION;
  const groups = [K.FUNCTION, K.ANY];
  return f.dispatch(
    isPlain ? present(f, callee) : callee,
    (value, kinds) => kinds === K.FUNCTION ? byClosure(f, value, handle) : fail(f, "TypeError", error),
    groups,
  );
}

/** Calls any value. */
export function call(f: Frame, callee: Instruction, given: Call): Instruction {
  if (callee.type.closures.length > 2 && shares(f, callee) && Array.isArray(given.items)) {
    const none = f.constant(undefined);
    return callShared(f, "callFunction", none, callee, given.self ?? none, ...given.items);
  }
  return byFunction(f, callee, `${given.name ?? "the value"} is not a function`, (value, closure) => {
    const { form, declaredName, place } = closure.source;
    if (form !== "class" && form !== "derived") return callClosure(f, value, closure, given);
    if (place.module.origin !== "prelude") {
      fail(f, "TypeError", `Class constructor ${declaredName} cannot be invoked without 'new'`);
    }
    const plain = get(f, value, f.constant(K.slotKey("call")));
    if (!(plain.type.kinds & K.FUNCTION)) fail(f, "TypeError", `Constructor ${declaredName} requires 'new'`);
    return call(f, plain, { ...given, self: value });
  });
}

/** Calls a value that was read from `self`. Each kind of `self` gets only the functions that were found for it. */
export function callFound(f: Frame, callee: Instruction, given: Call): Instruction {
  const found = f.lookups.get(underlying(callee));
  const self = given.self!;
  if (found && "op" in found && Array.isArray(given.items)) {
    return callShared(f, "callMethod", found, callee, self, ...given.items);
  }
  if (!found || "op" in found || found.size < 2) return call(f, callee, given);
  return f.dispatch(self, (value, kind) => {
    const type: Type | undefined = found.get(kind);
    if (!type) f.leave("unreachable");
    return call(f, f.narrow(callee, type), { ...given, self: value });
  });
}

/** `object[key](…items)`. */
export function callMethod(f: Frame, object: Instruction, key: string, ...items: Instruction[]): Instruction {
  return f.dispatch(object, (self) => call(f, get(f, self, f.constant(key)), { self, items }));
}

function inputFor(
  f: Frame,
  input: Implicit | number,
  { self, items, newTarget }: Call,
  first: number,
  isShared: boolean,
): Instruction {
  if (input === "this") return self ?? f.constant(undefined);
  if (input === "newTarget") return newTarget ?? f.constant(undefined);
  if (Array.isArray(items)) {
    if (typeof input === "number") return items[input] ?? f.constant(undefined);
    return input === "count" ? f.constant(items.length) : arrayOf(f, items.slice(input === "rest" ? first : 0));
  }
  if (typeof input === "number") return readItem(f, items.list, f.constant(input));
  if (input === "count") return lengthOf(f, items.list);
  // The prelude makes its own copy, where it needs one.
  if (isShared && first === 0) return items.list;
  return callPrelude(f, "restOf", items.list, f.constant(input === "rest" ? first : 0));
}

/** Calls one function. */
export function callClosure(f: Frame, callee: Instruction, closure: Closure, given: Call): Instruction {
  const { source } = closure;
  source.lower?.();
  const isPrelude = source.place.module.origin === "prelude";
  // The prelude expects failed reads among the parameters that a spread does not reach.
  const isExpected = !Array.isArray(given.items) && isPrelude;
  const operands = inputsOf(source).map(([input, variable]) => {
    const value = inputFor(f, input, given, source.parameters.length, isPrelude);
    const passed = isExpected || (variable.isTested && !isPrelude) ? tested(f, value) : used(f, value);
    return annotate(f, passed, variable.annotation);
  });
  const count = Array.isArray(given.items) ? given.items.length : -1;
  const instance = instanceFor(f, closure, operands.map(({ type }) => type), count);
  const isNew = !instance.code.body.instructions.length;
  f.analysis.run(instance);
  const { type } = instance.code.result;
  if (isNew && isYoungerThan(type, instance)) f.analysis.factories.add(source);
  return f.add("call", [callee, ...operands], type, { target: instance.code });
}

/** The object that a constructor gives: its result if that is one, and otherwise `self`. */
function constructed(f: Frame, result: Instruction, self: Instruction): Instruction {
  return f.dispatch(result, (value, kinds) => kinds & K.PRIMITIVE ? self : value, [~K.PRIMITIVE, K.PRIMITIVE]);
}

function checkConstructor(f: Frame, { source }: Closure, name: string): void {
  if (source.form === "arrow" || source.form === "method") fail(f, "TypeError", `${name} is not a constructor`);
}

/** `new callee(…items)`. The object is made here, and not in the constructor, so that each `new` has its own shape. */
export function construct(f: Frame, callee: Instruction, given: Call): Instruction {
  const name = given.name ?? "the value";
  return byFunction(f, callee, `${name} is not a constructor`, (value, closure) => {
    checkConstructor(f, closure, name);
    if (isMegamorphic(f, callee.type) && !isLikelyConstructor(closure)) {
      f.refuse(`a constructor among other values needs a capital letter`);
    }
    const newTarget = underlying(given.newTarget!) === underlying(callee) ? value : given.newTarget!;
    return byIdentity(f, get(f, newTarget, f.constant("prototype")), (prototype) => {
      const self = newObject(f, prototype.type.kinds & K.PRIMITIVE ? "Object" : prototype, closure.source.declaredName);
      shapeOf(self.type, K.OBJECT).become("classy");
      const result = callClosure(f, value, closure, { self, items: given.items, newTarget });
      if (closure.source.form === "derived") {
        f.branch(
          f.is(result, K.PRIMITIVE & ~K.UNDEFINED),
          () => fail(f, "TypeError", "Derived constructors may only return object or undefined"),
        );
      }
      return constructed(f, result, self);
    });
  });
}

/** `super(…items)`, which gives the `this` of the rest of the constructor. */
export function constructParent(f: Frame, parent: Instruction, given: Call): Instruction {
  return byFunction(f, parent, "Super constructor is not a constructor", (value, closure) => {
    checkConstructor(f, closure, "Super constructor");
    const result = callClosure(f, value, closure, given);
    if (!(result.type.kinds & ~K.PRIMITIVE)) return given.self;
    f.instance.replacesThis = true;
    if (closure.source.place.module.origin === "prelude" && !f.isPrelude && result.type.kinds & (K.ARRAY | K.TYPED)) {
      setPrototype(f, result, get(f, given.newTarget!, f.constant("prototype")));
    }
    return constructed(f, result, given.self!);
  });
}

/** What a derived constructor returns, given its `this` and what its `return` says. */
export function derivedResult(f: Frame, self: Instruction, value: Instruction): Instruction {
  const isNothing = isConstant(value.type) && constantOf(value.type) === undefined;
  if (isNothing && !f.instance.replacesThis) return value;
  return f.dispatch(value, (part, kinds) => kinds === K.UNDEFINED ? self : part, [K.UNDEFINED, K.ANY]);
}
