/** Specialises the prelude's calls of `native`. `prelude/native.ts` says what each does. */
import type { Constant, Instruction } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import type { Opcode } from "../ir/opcodes.ts";
import { type Parameter, PRIMITIVES, type Result } from "../ir/primitives.ts";
import {
  ABSENT,
  BIGINT,
  BOOLEAN,
  constantOf,
  isConstant,
  isOnly,
  LETTER,
  MISSING,
  NEVER,
  ofKinds,
  ofShape,
  only,
  opened,
  REAL,
  shapeIn,
  shapeOf,
  STRING,
  Trait,
  type Type,
  UNDEFINED,
  WHOLE,
} from "../ir/types.ts";
import {
  filledArray,
  hasItem,
  heldBy,
  holdsPrimitives,
  itemsOf,
  knownItem,
  lengthOf,
  putItem,
  readItem,
  storableItem,
} from "./arrays.ts";
import { type Arguments, byClosure, byIdentity, call, construct } from "./calls.ts";
import { toNumber } from "./conversions.ts";
import { type Frame, underlying } from "./frame.ts";
import { tested } from "./guesses.ts";
import { callPrelude } from "./modules.ts";
import {
  eachField,
  eachOwn,
  findOwn,
  holding,
  isPlainStruct,
  newObject,
  requireOrder,
  type Search,
  setOwn,
  setPrototype,
  visibleFields,
} from "./objects.ts";
import { binary, equal, numberLike } from "./operators.ts";
import { byProperty, define, get, has, hasOddItems, remove, set, setFrom } from "./properties.ts";
import { holderOf, prototypeOf } from "./prototypes.ts";
import { readTable, tableDelete, tableGet, tableHas, tableSet } from "./tables.ts";
import { localAt } from "./variables.ts";

type Intrinsic = (f: Frame, ...operands: Instruction[]) => Instruction | void;

const SEQUENCES = K.STRING | K.ARRAY | K.TYPED;
const BYTES = K.typedKind("Uint8Array") | K.typedKind("Buffer");
const PARAMETER_KINDS: Record<Parameter, number> = {
  boolean: K.BOOLEAN,
  int32: K.NUMBER,
  integer: K.NUMBER,
  double: K.NUMBER,
  bigint: K.BIGINT,
  string: K.STRING,
  bytes: BYTES | K.typedKind("Uint8ClampedArray"),
  typed: K.TYPED,
  pattern: K.PATTERN,
  primitive: K.PRIMITIVE,
};
const RESULT_TYPES: Partial<Record<Result, Type>> = {
  void: UNDEFINED,
  never: NEVER,
  boolean: BOOLEAN,
  double: REAL,
  fraction: REAL,
  bigint: BIGINT,
  string: STRING,
  letter: LETTER,
  bytes: ofKinds(K.typedKind("Uint8Array")),
  pattern: ofKinds(K.PATTERN),
};
/** The primitives that are worked out at compile time, so that the prelude's tests of constant texts fold. */
const FOLDS: Record<string, (text: string, ...rest: never[]) => Constant> = {
  indexOf: (text, part: string, from: number) => text.indexOf(part, from),
  hasAt: (text, part: string, at: number) => at >= 0 && at <= text.length && text.startsWith(part, at),
  part: (text, from: number, to: number) => text.slice(from, to),
  toLowerCase: (text) => text.toLowerCase(),
};

function primitive(f: Frame, key: string, given: Instruction[]): Instruction {
  const { parameters, result } = PRIMITIVES[key];
  const operands = parameters.map((parameter, i) => f.narrow(given[i], PARAMETER_KINDS[parameter]));
  if (key in FOLDS && operands.every(({ type }) => isConstant(type))) {
    return f.constant(FOLDS[key](...operands.map(({ type }) => constantOf(type)) as [string, ...never[]]));
  }
  const mixed = parameters.findIndex((parameter, i) =>
    /bytes|typed/.test(parameter) && K.eachKind(operands[i].type.kinds).length > 1
  );
  if (mixed >= 0) return f.dispatch(operands[mixed], (one) => primitive(f, key, operands.with(mixed, one)));
  const strings = (): Type => ofShape(K.ARRAY, f.allocate(K.ARRAY, "", ({ items }) => items.add(STRING)));
  const isParsed = key === "parseInt" || key === "parseFloat";
  const type = result === "same"
    ? operands[0].type
    : result === "strings"
    ? strings()
    : isParsed
    ? WHOLE
    : RESULT_TYPES[result] ?? WHOLE;
  return f.add("primitive", operands, type, { key });
}

/** An operation on numbers. */
function onNumbers(op: Opcode, type?: Type, key?: string): Intrinsic {
  return (f, ...given) => {
    const operands = given.map((operand) => f.narrow(operand, K.NUMBER));
    if ((op === "min" || op === "max") && operands.every(({ type }) => isConstant(type))) {
      return f.constant(Math[op](...operands.map(({ type }) => constantOf(type) as number)));
    }
    return f.add(op, operands, type ?? numberLike(operands), { key });
  };
}

/** An operation on each kind of its first operand, among `kinds`. */
function byKind(kinds: number, intrinsic: Intrinsic): Intrinsic {
  return (f, first, ...rest) => f.dispatch(f.narrow(first, kinds), (one) => intrinsic(f, one, ...rest));
}

/** An operation on a list or a typed array, whose other operands are numbers. */
function onBlock(op: "changeArray" | "readArray", key: string, shrinks = false): Intrinsic {
  return byKind(K.ARRAY | K.TYPED, (f, items, ...rest) => {
    heldBy(items);
    if (shrinks) shapeOf(items.type, K.ARRAY).become("shrinks");
    f.perform(op, [items, ...numbers(f, rest)], { key });
  });
}

function numbers(f: Frame, values: Instruction[]): Instruction[] {
  return values.map((value) => f.narrow(value, K.NUMBER));
}

/** An operation on an item of a sequence, or else on a property. */
function onItem(ofSequence: Intrinsic, ofObject: Intrinsic): Intrinsic {
  return byKind(
    ~K.NULLISH,
    (f, items, index, ...rest) =>
      (items.type.kinds & SEQUENCES && !hasOddItems(f, items) ? ofSequence : ofObject)(
        f,
        items,
        f.narrow(index, K.NUMBER),
        ...rest,
      ),
  );
}

/** The items of an array that the prelude has just written, or else of any array. */
function argumentsIn(f: Frame, given: Instruction): Arguments {
  const { op, operands } = underlying(given);
  const isFresh = op === "newArray" && f.source!.operands.some((operand) => operand.op === "newArray");
  const list = f.narrow(given, K.ARRAY);
  return isFresh ? operands : itemsOf(f, list) ?? { list };
}

function isSparse({ type }: Instruction): boolean {
  return type.kinds === K.ARRAY && shapeOf(type, K.ARRAY).is("sparse");
}

function hasPrimitiveFields(object: Instruction): boolean {
  const { shape } = holding(object);
  return isPlainStruct(shape) && visibleFields(shape).every(([, { type }]) => !(type.kinds & ~K.PRIMITIVE));
}

function reinterpreted(f: Frame, value: Instruction, from: number, to: number): Instruction {
  const part = f.narrow(value, from);
  return f.add("reinterpret", [part], ofShape(to, shapeOf(part.type, from)));
}

function isUsually(f: Frame, condition: Instruction): Instruction {
  if (!f.analysis.guessing.allows(f.place) || isConstant(condition.type)) return condition;
  f.perform("guess", [condition], { guesses: true });
  return f.constant(true);
}

function onTable(intrinsic: Intrinsic): Intrinsic {
  return (f, table, ...rest) => intrinsic(f, f.narrow(table, K.TABLE), ...rest);
}

function typedOf({ type }: Instruction): Type {
  return ofKinds(K.typedKind(constantOf(type) as string));
}

const INTRINSICS: Record<string, Intrinsic> = {
  refuse: (f, message) => f.refuse(`${constantOf(message.type) ?? "this cannot become C++"}`),
  present: (f, value) => f.narrow(value, ~K.NULLISH),
  assigned: (f, value) => f.narrow(value, value.type.traits & (Trait.Written | Trait.Expected) ? K.ANY : ~K.UNDEFINED),
  missing: (f) => f.constant(undefined, MISSING),
  isConstant: (f, a, b) =>
    f.constant(isConstant(a.type) && isConstant(b.type) && constantOf(a.type) === constantOf(b.type)),
  opaque: (f, value) => f.narrow(value, opened(value.type, K.BOOLEAN | K.NUMBER | K.BIGINT | K.STRING)),
  isUsually,
  catches: (f) => f.constant(f.analysis.catches.isSet),
  useHandlers: (f) => f.analysis.catches.set(),
  useEvents: (f) => f.analysis.usesEvents.set(),
  symbol: (f, text) => {
    if (isConstant(text.type)) return f.constant(`${K.SYMBOL_MARK}${constantOf(text.type)}`);
    return f.add(
      "reinterpret",
      [f.add("concat", [f.constant(K.SYMBOL_MARK, STRING), text], STRING)],
      ofKinds(K.SYMBOL),
    );
  },
  symbolText: (f, symbol) => {
    if (isConstant(symbol.type)) return f.constant((constantOf(symbol.type) as string).slice(1));
    const text = f.add("reinterpret", [f.narrow(symbol, K.SYMBOL)], STRING);
    return primitive(f, "part", [text, f.constant(1), lengthOf(f, text)]);
  },
  /** A key from a table, which is a symbol if it has the mark of one. */
  keyFromTable: (f, key) => {
    if (key.type.kinds !== K.STRING || !f.analysis.hasSymbolKeys.isSet) return key;
    const isSymbol = f.add("primitive", [key, f.constant(K.SYMBOL_MARK, STRING), f.constant(0)], BOOLEAN, {
      key: "hasAt",
    });
    return f.branch(isSymbol, () => f.add("reinterpret", [key], ofKinds(K.SYMBOL)), () => key);
  },

  ...Object.fromEntries(["floor", "ceil", "round", "trunc"].map((key) => [key, onNumbers("round", WHOLE, key)])),
  usuallyFinite: onNumbers("usuallyFinite"),
  abs: onNumbers("abs"),
  min: onNumbers("min"),
  max: onNumbers("max"),
  isInteger: onNumbers("isInteger", BOOLEAN),
  integer: (f, value) => Number.isSafeInteger(constantOf(value.type)) ? value : onNumbers("integer", WHOLE)(f, value),
  mulMod: onNumbers("mulMod", WHOLE),
  toBigint: onNumbers("toBigint", BIGINT),
  fromBigint: (f, value) => f.add("fromBigint", [f.narrow(value, K.BIGINT)], WHOLE),
  asUintN: (f, bits, value) => f.add("asUintN", [f.narrow(bits, K.NUMBER), f.narrow(value, K.BIGINT)], BIGINT),
  asIntN: (f, bits, value) => f.add("asIntN", [f.narrow(bits, K.NUMBER), f.narrow(value, K.BIGINT)], BIGINT),
  same: (f, a, b) => equal(f, a, b, "same"),

  isObject: (f, value) => f.is(tested(f, value), ~K.PRIMITIVE),
  isNullish: (f, value) => f.is(tested(f, value), K.NULLISH),
  isArray: (f, value) => f.is(value, K.ARRAY),
  isTyped: (f, value) => f.is(value, K.TYPED),
  isDense: (f, value) =>
    f.is(value, value.type.kinds & K.ARRAY && shapeOf(value.type, K.ARRAY).is("sparse") ? K.TYPED : K.TYPED | K.ARRAY),
  typedName: byKind(K.TYPED, (f, { type }) => f.constant(K.kindName(type.kinds))),
  newArray: (f, length) => filledArray(f, f.narrow(length, K.NUMBER)),
  newTyped: (f, name, length) => byName(f, name, (one) => f.add("newTyped", numbers(f, [length]), typedOf(one))),
  newView: (f, name, bytes, ...rest) =>
    byName(
      f,
      name,
      (one) =>
        f.dispatch(f.narrow(bytes, BYTES), (part) => f.add("newTyped", [part, ...numbers(f, rest)], typedOf(one))),
    ),
  has: onItem(hasItem, (f, object, index) => has(f, object, index)),
  item: onItem(knownItem, (f, object, index) => get(f, object, index)),
  put: onItem((f, items, index, value) => (items.type.kinds === K.STRING ? set : putItem)(f, items, index, value), set),
  mayHaveHoles: (f, { type }) => {
    const shape = type.kinds & K.ARRAY ? shapeOf(type, K.ARRAY) : undefined;
    const slots = shape ? shape.tuple ?? [shape.items] : [];
    return f.constant(!!(type.kinds & ~SEQUENCES) || slots.some((slot) => slot.type.kinds & K.ABSENT));
  },
  isCutOff: byKind(K.ARRAY, (f, items, index) => {
    if (!shapeOf(items.type, K.ARRAY).is("shrinks")) return f.constant(false);
    return f.not(isUsually(f, hasItem(f, items, index)));
  }),
  push: byKind(K.ARRAY, (f, items, value) => void f.perform("push", [items, storableItem(f, items, value)])),
  nextIndex: (f, items, from) =>
    f.dispatch(
      items,
      (one) => isSparse(one) ? f.add("readArray", [one, ...numbers(f, [from])], WHOLE, { key: "next_index" }) : from,
    ),
  mayGrow: (_, { type }) => shapeIn(type, K.ARRAY)?.become("grows"),
  pushHole: (f, items) => INTRINSICS.push(f, items, f.constant(undefined, ABSENT)),
  reserve: byKind(
    K.ARRAY,
    (f, items, size) => isSparse(items) ? undefined : onBlock("changeArray", "reserve")(f, items, size),
  ),
  dropFirst: onBlock("changeArray", "drop_first", true),
  truncate: onBlock("changeArray", "truncate", true),
  slice: byKind(K.ARRAY | K.TYPED, (f, items, ...bounds) => {
    if (isSparse(items)) f.leave("unreachable");
    const copy = items.type.kinds === K.ARRAY && f.allocate(K.ARRAY, "");
    if (copy) copy.asList().merge(shapeOf(items.type, K.ARRAY).asList());
    return f.add("readArray", [items, ...numbers(f, bounds)], copy ? ofShape(K.ARRAY, copy) : items.type, {
      key: "slice",
    });
  }),
  fill: byKind(
    K.ARRAY | K.TYPED,
    (f, items, value, ...bounds) =>
      void f.perform("changeArray", [items, storableItem(f, items, value), ...numbers(f, bounds)], { key: "fill" }),
  ),
  move: byKind(K.ARRAY | K.TYPED, (f, target, at, given, ...rest) => {
    const source = f.narrow(given, target.type.kinds & BYTES ? BYTES : target.type.kinds);
    if (source.type.kinds === K.ARRAY) {
      shapeOf(target.type, K.ARRAY).asList().merge(shapeOf(source.type, K.ARRAY).asList());
    }
    f.dispatch(
      source,
      (one) => void f.perform("changeArray", [target, ...numbers(f, [at]), one, ...numbers(f, rest)], { key: "move" }),
    );
  }),
  sort: byKind(K.ARRAY | K.TYPED, (f, items, order) => {
    const held = f.narrow(f.constant(undefined, heldBy(items).kinds ? heldBy(items) : UNDEFINED), K.ANY).type;
    if (!(held.kinds & ~(K.UNDEFINED | K.ABSENT))) return;
    const variables = ["a", "b"].map((name) => localAt(f, name));
    const { block } = f.region(f.environment, () => {
      const pair = variables.map((variable) => {
        variable.slot.add(held);
        return f.narrow(f.add("load", [], held, { variable }), ~(K.UNDEFINED | K.ABSENT));
      });
      return toNumber(f, call(f, order, { items: pair }));
    });
    f.perform("sort", [items], { variables, blocks: [block] });
  }),
  join: byKind(
    K.ARRAY | K.TYPED,
    (
      f,
      items,
      separator,
    ) => (heldBy(items), f.add("readArray", [items, f.narrow(separator, K.STRING)], STRING, { key: "join" })),
  ),
  holdsPrimitives: (f, items) =>
    f.dispatch(
      items,
      (one, kind) =>
        f.constant(kind === K.OBJECT ? hasPrimitiveFields(one) : !!(kind & SEQUENCES) && holdsPrimitives(one)),
    ),
  each: byKind(K.ARRAY, (f, items, visit) => {
    const all = itemsOf(f, items);
    if (!all) callPrelude(f, "eachInList", items, visit);
    all?.forEach((item, i) => call(f, visit, { items: [item, f.constant(i)] }));
  }),

  printPrimitives: (f, stream, values) => {
    const items = itemsOf(f, values);
    const mayFormat = ({ type }: Instruction): boolean =>
      !!(type.open & K.STRING) || type.constants.some((text) => `${text}`.includes("%"));
    if (
      !items?.every(({ type }) => isOnly(type, K.PRIMITIVE & ~K.SYMBOL)) || (items.length > 1 && mayFormat(items[0]))
    ) return f.constant(false);
    for (const item of [...items.flatMap((item) => [f.constant(" "), item]).slice(1), f.constant("\n")]) {
      primitive(f, item.type.kinds === K.STRING ? "print" : "display", [stream, item]);
    }
    return f.constant(true);
  },
  newTable: (f) => f.add("newTable", [], ofShape(K.TABLE, f.allocate(K.TABLE, ""))),
  copyTable: onTable((f, table) => f.add("readTable", [table], table.type, { key: "copy" })),
  tableSize: onTable((f, table) => readTable(f, "size", [table])),
  tableHas: onTable(tableHas),
  tableGet: onTable(tableGet),
  tableSet: onTable(tableSet),
  tableDelete: onTable(tableDelete),
  tableClear: onTable((f, table) => f.perform("changeTable", [table], { key: "clear" })),
  tableNext: onTable((f, table, at) => readTable(f, "next", [table, ...numbers(f, [at])])),
  tableKey: onTable((f, table, at) => readTable(f, "key", [table, ...numbers(f, [at])])),
  tableValue: onTable((f, table, at) => readTable(f, "value", [table, ...numbers(f, [at])])),
  orderedKeys: onTable((f, table) => {
    const keys = f.allocate(K.ARRAY, "");
    keys.asList().merge(shapeOf(table.type, K.TABLE).keys);
    return f.add("readTable", [table], ofShape(K.ARRAY, keys), { key: "ordered_keys" });
  }),

  create: (f, prototype) => byIdentity(f, f.narrow(prototype, ~K.PRIMITIVE | K.NULL), (one) => newObject(f, one, "")),
  prototypeOf: (f, object) => prototypeOf(f, f.narrow(object, ~K.NULLISH)),
  withPrototype: (f, object, visit) =>
    prototypeOf(f, f.narrow(object, ~K.NULLISH), (one) => call(f, visit, { items: [one] })),
  setPrototype: (f, object, prototype) => setPrototype(f, f.narrow(object, ~K.PRIMITIVE), prototype),
  get,
  set: setFrom,
  hasOwn: (f, object, key) => has(f, object, key, true),
  stillHas: byKind(K.ANY, (f, object, key) => {
    const shape = shapeIn(object.type, object.type.kinds);
    return shape?.is("shrinks") ? has(f, object, key) : f.constant(true);
  }),
  getOwn: (f, object, key) =>
    byProperty(f, f.narrow(object, ~K.NULLISH), key, {
      item: (items, index) => readItem(f, items, index),
      length: (items) => lengthOf(f, items),
      other: (part, name) => {
        if (part.type.kinds === K.FUNCTION && /^(name|length)$/.test(name.name ?? "")) return get(f, part, key);
        const missing = (): never => f.leave("unreachable");
        return holderOf(f, part, false, (holder) =>
          typeof holder === "string" ? missing() : findOwn(f, holder, name, { missing }));
      },
    }),
  isHidden: (f, object, key) =>
    byProperty(f, f.narrow(object, ~K.NULLISH), key, {
      item: () => f.constant(false),
      length: () => f.constant(true),
      other: (part, name) => {
        const search: Search = { found: (_, isMethod) => f.constant(!!isMethod), missing: () => f.constant(true) };
        return holderOf(f, part, false, (holder) =>
          typeof holder === "string" ? f.constant(true) : findOwn(f, holder, name, search));
      },
    }),
  setOwn: (f, object, key, value) => define(f, f.narrow(object, ~K.PRIMITIVE), key, value),
  deleteOwn: (f, object, key) => remove(f, object, key, false),
  eachOwn: byKind(~K.NULLISH, (f, object, visit, skipsMethods) => {
    if (isSparse(object)) callPrelude(f, "eachOddKey", object, visit);
    holderOf(f, object, false, (holder) => {
      if (typeof holder !== "string") eachOwn(f, holder, visit, !!skipsMethods);
    });
  }),
  convertInto: (f, target, given, convert) =>
    f.dispatch(given, (source, kind) => {
      const from = kind === K.OBJECT && target.type.kinds === K.OBJECT && holding(source);
      if (from && holding(target).shape.is("listed")) requireOrder(from.shape);
      if (!from || !isPlainStruct(from.shape)) return f.constant(false);
      eachField(f, from, (name, held, { isMethod }) => {
        if (!isMethod && name[0] !== K.SYMBOL_MARK) {
          setOwn(f, holding(target), { name }, call(f, convert, { items: [held] }));
        }
      });
      return f.constant(true);
    }),
  oddKeys: (f, array) =>
    f.add("readArray", [array], ofShape(K.ARRAY, f.allocate(K.ARRAY, "", ({ items }) => items.add(STRING))), {
      key: "other_keys",
    }),
  descriptor: (f, object) => reinterpreted(f, object, K.OBJECT, K.DESCRIPTOR),
  isDescriptor: (f, held) => f.is(held, K.DESCRIPTOR),
  descriptorFields: (f, held) => reinterpreted(f, held, K.DESCRIPTOR, K.OBJECT),
  apply: (f, target, self, items) => call(f, target, { self, items: argumentsIn(f, items) }),
  applyFound: (f, target, given, key, items) =>
    f.dispatch(given, (self) => {
      let type = NEVER;
      f.region(f.environment, () => void ({ type } = get(f, self, key)));
      return call(f, f.narrow(target, only(type, target.type.kinds)), { self, items: argumentsIn(f, items) });
    }),
  binary: (f, operator, ...operands) => binary(f, constantOf(operator.type) as string, operands),
  construct: (f, target, items, newTarget) => construct(f, target, { items: argumentsIn(f, items), newTarget }),
  isClass: byKind(
    K.FUNCTION,
    (f, target) =>
      byClosure(f, target, (_, { source }) => f.constant(source.form === "class" || source.form === "derived")),
  ),
};

/** Builds `handle` for each of the constant strings that `name` may be. */
function byName(f: Frame, name: Instruction, handle: (name: Instruction) => Instruction): Instruction {
  const names = name.type.constants.map((value) => f.constant(value));
  if (name.type.open) f.refuse("a typed array may be of too many classes here; name one");
  const from = (i: number): Instruction =>
    i === names.length - 1
      ? handle(names[i])
      : f.branch(equal(f, name, names[i]), () => handle(names[i]), () => from(i + 1));
  return from(0);
}

/** `native[name](…operands)`. */
export function callNative(f: Frame, name: string, operands: Instruction[]): Instruction | void {
  if (Object.hasOwn(INTRINSICS, name)) return INTRINSICS[name](f, ...operands);
  if (Object.hasOwn(PRIMITIVES, name)) return primitive(f, name, operands);
  throw new Error(`the prelude calls native.${name}, which does not exist`);
}
