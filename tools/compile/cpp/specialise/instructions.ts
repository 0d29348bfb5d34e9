/** Runs a generic function on the types of one instance's arguments, which gives its typed IR. */
import { type Block, copyOf, type Instruction, type Variable } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { constantOf, isConstant, join, shapeOf } from "../ir/types.ts";
import type { Analysis, Instance } from "./analysis.ts";
import { arrayOf, filledArray, withSpreads } from "./arrays.ts";
import { type Arguments, call, callFound, construct, constructParent, derivedResult } from "./calls.ts";
import { attempt, caught, jump, labelled, loop, raise } from "./control.ts";
import { concat, truthy } from "./conversions.ts";
import { bound } from "./environment.ts";
import { fail, present } from "./errors.ts";
import { Frame, REFUSED } from "./frame.ts";
import { newClass, newClosure } from "./functions.ts";
import { computedWith, probed, tested, used } from "./guesses.ts";
import { inputsOf } from "./instances.ts";
import { callNative } from "./intrinsics.ts";
import { close, closing, iterate, step, unpack } from "./iteration.ts";
import { byKey } from "./keys.ts";
import { callPrelude, globalValue, importValue, markBuiltIn, typeOfGlobal } from "./modules.ts";
import { declareField, type Holder, newObject, setPrototype } from "./objects.ts";
import { binary, unary } from "./operators.ts";
import { copyProperties, define, get, has, remove, set } from "./properties.ts";
import { holderOf } from "./prototypes.ts";
import { annotate, annotateSlot, enter, load, localAt, store } from "./variables.ts";

/** After so many runs an instance's result only grows, so that the analysis is sure to end. */
const MOST_ANSWERS = 50;

/** Makes the typed IR of an instance. */
export function specialiseInstance(analysis: Analysis, instance: Instance): void {
  const f = new Frame(analysis, instance);
  instance.code.body = f.region(f.environment, () => {
    (instance.build ?? runBody)(f);
    giveBack(f, f.constant(undefined));
  }).block;
  // The prelude asks whether an array is dense, and the like. An old answer would keep code alive that cannot run.
  if (
    f.isPrelude && isConstant(f.returned) && f.returned.kinds === K.BOOLEAN && !instance.source.isCoroutine &&
    instance.answers++ < MOST_ANSWERS
  ) {
    instance.code.result.replace(f.returned);
  } else instance.code.result.add(f.returned);
}

function runBody(f: Frame): void {
  const { source, code } = f.instance;
  const [first, ...rest] = source.body.instructions;
  f.seek(first);
  enter(f, first.scope!);
  code.parameters = inputsOf(source).map(([, variable], i) => bindParameter(f, variable, i));
  runBlock(f, { instructions: rest });
}

function bindParameter(f: Frame, source: Variable, index: number): Variable {
  const parameter = localAt(f, source.name, `parameter ${index}`);
  const { type } = f.instance.inputs[index];
  parameter.slot.add(type);
  parameter.isTemporary ||= source.isTemporary || source.isCaptured || source.name === "self";
  if (source.isCaptured) store(f, source, tested(f, f.add("load", [], type, { variable: parameter })), "");
  else f.environment = bound(f.environment, source, { type, definitions: [parameter] });
  return parameter;
}

function giveBack(f: Frame, given: Instruction): never {
  const value = f.instance.isResultTested.isSet ? tested(f, given) : used(f, given);
  f.returned = join(f.returned, value.type);
  f.leave("return", [value]);
}

/** The typed value of a generic one, with what tests have shown of it. */
function valueOf(f: Frame, source: Instruction): Instruction {
  if (source.op === "constant") return copyOf(source, source.operands);
  const value = f.values.get(source);
  if (!value) throw REFUSED;
  const known = f.environment.values.get(value.op === "narrow" ? value.operands[0] : value);
  return known ? f.narrow(value, known.kinds) : value;
}

function runBlock(f: Frame, { instructions, result }: Block): Instruction | undefined {
  for (const source of instructions) {
    f.seek(source);
    try {
      f.values.set(source, run(f, source) ?? f.constant(undefined));
    } catch (thrown) {
      // A package is refused only for what it reaches when it runs.
      if (thrown !== REFUSED || source.place.module.origin !== "user") throw thrown;
      f.values.delete(source);
    }
  }
  const value = result && valueOf(f, result);
  const declared = instructions.filter(({ op }) => op === "initialise");
  if (declared.length) {
    const variables = new Map(f.environment.variables);
    for (const { variable } of declared) variables.delete(variable!);
    f.environment = { ...f.environment, variables };
  }
  return value;
}

function itemsFrom(f: Frame, sources: Instruction[], isCall: boolean): Arguments {
  const parts = sources.map((source) => {
    const isSpread = source.op === "spread";
    const [operand] = isSpread ? source.operands : [source];
    return { value: operand && (isSpread ? used(f, valueOf(f, operand)) : valueOf(f, operand)), isSpread };
  });
  const [{ value, isSpread } = { value: undefined, isSpread: false }] = parts;
  const shape = value?.type.kinds === K.ARRAY ? shapeOf(value.type, K.ARRAY) : undefined;
  const isWhole = isCall && parts.length === 1 && isSpread && shape && !shape.tuple && !shape.extension;
  return isWhole ? { list: value! } : withSpreads(f, parts);
}

function defineField(f: Frame, source: Instruction, [object, key, value]: Instruction[]): void {
  const { annotation } = source;
  if (!value || typeof annotation === "string") {
    byKey(f, key, true, (name) =>
      holderOf(f, object, true, (holder) => {
        if (typeof annotation === "string" && name.name) {
          annotateSlot((holder as Holder).shape.addField(name.name), annotation);
        }
        if (!value) {
          declareField(f, holder as Holder, name);
        }
      }));
  }
  if (value) define(f, object, key, annotate(f, value, annotation), source.op === "defineMethod");
}

function run(f: Frame, source: Instruction): Instruction | void {
  const { op, key, variable } = source;
  const block = (i: number) => (): Instruction | undefined => runBlock(f, source.blocks[i]);
  const takesItems = op === "call" || op === "construct" || op === "constructSuper" || op === "newArray";
  const fixed = op === "newArray" ? 0 : op === "constructSuper" ? 3 : takesItems ? 2 : op === "spread" ? 0 : Infinity;
  const operands = source.operands.slice(0, fixed).map((operand) => valueOf(f, operand));
  const [a, b, c] = operands;
  const items = takesItems ? itemsFrom(f, source.operands.slice(fixed), op !== "newArray") : [];
  switch (op) {
    case "load":
      return load(f, variable!);
    case "initialise":
      if (!a && variable!.isCaptured) return;
      return store(f, variable!, a ?? f.constant(undefined), `${source.id}`);
    case "store":
      return store(f, variable!, a, `${source.id}`);
    case "enter":
      return enter(f, source.scope!);
    case "annotate":
      return annotate(f, a, source.annotation);
    case "import":
      return importValue(f, source.path!, key);
    case "global":
      return source.isTested ? typeOfGlobal(f, key!) : globalValue(f, key!);
    case "native":
      return callNative(f, key!, operands);
    case "refuse":
      return f.refuse(key!);

    case "if": {
      // Where `a && b` or `a || b` gives a boolean `a`, that is known.
      const [tested] = source.operands[0].op === "truthy" ? source.operands[0].operands : [];
      const isKnown = (i: number): boolean =>
        !!tested && source.blocks[i].result === tested && !source.blocks[i].instructions.length &&
        valueOf(f, tested).type.kinds === K.BOOLEAN;
      const [then, otherwise] = [0, 1].map((i) => isKnown(i) ? () => f.constant(i === 0) : block(i));
      return f.branch(truthy(f, a), then, otherwise);
    }
    case "loop":
      return loop(f, source, [() => truthy(f, block(0)()!), block(1), block(2)]);
    case "block":
      return labelled(f, source, block(0));
    case "break":
    case "continue":
      return jump(f, source);
    case "return":
      return giveBack(f, a);
    case "try":
      return attempt(f, block(0), block(1));
    case "throw":
      return raise(f, a);
    case "caught":
      return caught(f);
    case "suspend":
      f.instance.code.result.add(f.constant(true).type);
      return f.perform("suspend", []);

    case "is":
      return f.is(probed(f, a), source.kinds!);
    case "truthy":
      return truthy(f, a);
    case "not":
      return f.not(truthy(f, a));
    case "concat":
      return concat(f, operands);
    case "unary":
      return unary(f, key!, a);
    case "binary":
      return binary(f, key!, operands, source.isTested);

    case "closure":
      return newClosure(f, source.target!);
    case "newClass":
      return newClass(f, source.target!, a);
    case "call":
      return (constantOf(b.type) === undefined && b.op === "constant" ? call : callFound)(f, used(f, a), {
        self: b,
        items,
        name: key,
      });
    case "construct":
      return construct(f, a, { newTarget: b, items, name: key });
    case "constructSuper":
      return constructParent(f, a, { newTarget: b, self: c, items });
    case "constructed":
      return derivedResult(f, a, b);

    case "newObject": {
      const object = newObject(f, "Object", "");
      markBuiltIn(f, shapeOf(object.type, K.OBJECT), key ?? "");
      return object;
    }
    case "newArray":
      return Array.isArray(items) ? arrayOf(f, items) : items.list;
    case "filledArray":
      return f.dispatch(
        computedWith(f, a),
        (length, kinds) => kinds === K.NUMBER ? filledArray(f, length, b) : arrayOf(f, [b], true),
        [K.NUMBER, K.ANY],
      );
    case "spread":
      return;
    case "get":
      return get(f, a, b, c);
    case "set":
      return set(f, a, b, c);
    case "define":
    case "defineMethod":
    case "declareField":
      return defineField(f, source, operands);
    case "delete": {
      const isAllowed = key === "sloppy" ? callPrelude(f, "canDelete", present(f, used(f, a)), b) : f.constant(true);
      return f.branch(isAllowed, () => (remove(f, a, b, key !== "sloppy"), f.constant(true)), () => f.constant(false));
    }
    case "in":
      f.branch(
        f.is(used(f, a), K.PRIMITIVE),
        () => fail(f, "TypeError", "Cannot use 'in' operator to search in a primitive"),
      );
      return has(f, f.narrow(a, ~K.PRIMITIVE), b);
    case "setPrototype":
      return setPrototype(f, a, b);
    case "copyProperties":
      return copyProperties(f, a, b, operands.slice(2));

    case "iterate":
      return iterate(f, a);
    case "unpack":
      return unpack(f, a, b);
    case "firstPosition":
    case "hasMore":
    case "current":
    case "nextPosition":
      return step(f, op, a, b);
    case "close":
      return close(f, a);
    case "closing":
      return closing(f, a, block(0));
  }
  throw new Error(`${op} is not an opcode of generic IR`);
}
