/** Every opcode, with its operands and its effects. */
import type { Block, Instruction } from "./ir.ts";
import { BIGINT } from "./kinds.ts";
import { PRIMITIVES } from "./primitives.ts";

/** What an instruction does besides giving a value. */
export enum Effect {
  None = 0,
  /** It reads something on the heap that can change. */
  Reads = 1,
  /** It changes its `slot` or `shape`, which matters only if something reads that. */
  Writes = 2,
  /** It may throw. */
  Throws = 4,
  /** It reads or changes the world outside the program. */
  Acts = 8,
  /** It goes on somewhere other than at the next instruction. */
  Jumps = 16,
}

const { None, Reads, Writes, Throws, Acts, Jumps } = Effect;

/** The opcodes of both forms of the IR. */
const SHARED = {
  constant: None,
  /** Reads `variable`. */
  load: None,
  /** (value) Assigns `variable`. */
  store: None,
  /** Makes the captured variables of `scope`. */
  enter: None,
  /** Generic: makes a closure of `target`. Typed: (record?) makes a value of `closure`. */
  closure: None,
  /** Generic: (callee, this, …arguments). Typed: (closure, …arguments) of `target`, whose effects it has. */
  call: Reads | Writes | Throws,
  /** (condition) [then, else] */
  if: None,
  /** [test, body, step] */
  loop: None,
  /** [body], which `break` can leave. */
  block: None,
  /** [body, handler] */
  try: None,
  break: Jumps,
  continue: Jumps,
  /** (value) */
  return: Jumps,
  /** Generic: (value). Typed: the value has been stored. */
  throw: Jumps | Throws,
  /** Leaves a coroutine, whose next call goes on from here. */
  suspend: Reads | Writes | Acts,
  /** Something that cannot be compiled; `key` says what. */
  refuse: Acts,
  /** (value) Whether it has one of `kinds`. */
  is: None,
  /** (value) */
  truthy: None,
  /** (boolean) */
  not: None,
  /** (…parts) */
  concat: None,
  /** (value) Applies `annotation`; or if it `guesses`, guesses that the value is an int. */
  annotate: None,
  /** (object) Declares a field without giving it a value. */
  declareField: None,
  /** Generic: (prototype?). Typed: (prototype, …fields), of `shape`. */
  newObject: None,
  /** (…items) */
  newArray: None,
  /** (length, item) */
  filledArray: Throws,
  /** (object, prototype) */
  setPrototype: Writes,
} as const;

/** The opcodes that lowering gives, and the specialiser takes. Each may run any code of the program's. */
const GENERIC = [
  // (value) Gives `variable` its first value.
  "initialise",
  // The export `key` of the module at `path`; or without a key, an object of them all.
  "import",
  // The global `key`, or if it `isTested` what `typeof` gives for it.
  "global",
  // (…arguments) Calls the intrinsic or the primitive `key`.
  "native",
  // (value) Stands among arguments or items for all that it yields.
  "spread",
  // (callee, new.target, …arguments), and the same with the `this` of a derived constructor.
  "construct",
  "constructSuper",
  // (this) What a derived constructor returns.
  "constructed",
  // (parent?) A class without members, whose constructor is `target`.
  "newClass",
  // (object, key), with a value if it stores one. `get` takes the receiver third if that is another.
  "get",
  "set",
  "define",
  "defineMethod",
  "delete",
  "in",
  // (target, source, …omitted keys)
  "copyProperties",
  // The operator `key` on one or two operands.
  "unary",
  "binary",
  // (iterable) gives a source; the others take that and a position.
  "iterate",
  "firstPosition",
  "hasMore",
  "current",
  "nextPosition",
  // (source) Ends an iteration early, and [body] does so if the body throws.
  "close",
  "closing",
  // (iterable, count) An array of its first items.
  "unpack",
  // What a handler has caught.
  "caught",
] as const;

/** The opcodes that the specialiser gives. */
const TYPED = {
  unreachable: Jumps,
  /** Throws again what a handler has caught. */
  rethrow: Jumps | Throws,
  /** Whether what was caught is one of the runtime's own errors. */
  isFailure: Reads,
  /** Notes the line for the message of an uncaught error. */
  noteThrow: Acts,
  /** Calls the runtime's function `key`. */
  primitive: None,

  // Each of these gives its operand, with fewer kinds.
  /** It is known to have no other. */
  narrow: None,
  /** It is guessed not to be undefined. */
  expect: None,
  /** It throws if that is undefined or null. */
  checked: Throws,
  /** Absent becomes undefined. */
  defined: None,
  /** A symbol as a string, an object as a descriptor, or the reverse. */
  reinterpret: None,
  /** (boolean) Starts over unless it is true. */
  guess: Acts,

  // Numbers and bigints.
  add: None,
  subtract: None,
  multiply: None,
  divide: None,
  remainder: None,
  power: None,
  negate: None,
  and: None,
  or: None,
  xor: None,
  complement: None,
  shiftLeft: None,
  shiftRight: None,
  shiftUnsigned: None,
  /** (number), or (dividend, divisor) Rounds in the way that `key` names. */
  round: None,
  /** Gives its operand, which may be guessed not to be infinite. */
  usuallyFinite: None,
  abs: None,
  /** With the `key` "first", these two give their first operand if either is NaN. */
  min: None,
  max: None,
  isInteger: None,
  integer: None,
  mulMod: None,
  toNumber: None,
  /** Gives its operand, or 0 for undefined and null. */
  orZero: None,
  toBigint: Throws,
  fromBigint: None,
  asUintN: None,
  asIntN: None,
  /** The relation `key`, on two numbers, bigints or strings. It is false if one is undefined. */
  compare: None,
  equal: None,
  same: None,

  // Functions and objects.
  /** (function) Whether it is a value of `closure`. */
  isClosure: None,
  /** (function) The object that holds its properties. */
  record: None,
  /** (array) The same. */
  extension: Reads,
  /** (object) Its table. */
  table: None,
  /** (object) Whether its prototype is one of `prototypes`. */
  hasPrototype: Reads,
  getPrototype: Reads,
  /** (object or tuple) */
  getField: Reads,
  /** (object or tuple, value) */
  setField: Writes,

  // Arrays, typed arrays and strings: (sequence, index, value), as far as each needs.
  length: Reads,
  has: Reads,
  /** Undefined outside. */
  getItem: Reads,
  /** It is guessed to be inside. */
  expectItem: Reads,
  /** It is known to be inside. */
  item: Reads,
  /** As JavaScript does for the sequence's representation. */
  setItem: Writes,
  put: Writes,
  push: Writes,
  /** (capacity) A new list without items. */
  emptyArray: None,
  /** The method `key` of the runtime's, which changes the array. */
  changeArray: Writes,
  /** The same for one that only reads it. */
  readArray: Reads,
  /** (length), or (bytes, offset, length) */
  newTyped: Throws,
  /** (array) [order], whose block is run on its two `variables`. */
  sort: Reads | Writes,

  // Tables: (table, key or position, value), as far as each needs; `key` is the runtime's method.
  newTable: None,
  readTable: Reads,
  changeTable: Writes,
} as const;

/** What an instruction does. */
export type Opcode = keyof typeof SHARED | typeof GENERIC[number] | keyof typeof TYPED;

const EFFECTS = new Map<string, number>(Object.entries({ ...SHARED, ...TYPED }));

/** Whether an opcode may stand in typed IR. */
export function isTypedOpcode(op: Opcode): boolean {
  return EFFECTS.has(op);
}

/** The effects of a typed instruction, without those of its blocks and on variables. */
export function effectsOf({ op, key, operands, type }: Instruction): number {
  if (op === "primitive") {
    const { effect, throws } = PRIMITIVES[key!];
    return { none: None, reads: Reads, writes: Reads | Writes | Acts }[effect] | (throws ? Throws : None);
  }
  if (op === "changeArray" && key === "resize") return Writes | Throws;
  const hasDomain = op === "divide" || op === "remainder" || op === "power";
  if (hasDomain && type.kinds === BIGINT && operands[1].op !== "constant") return Throws;
  return EFFECTS.get(op)!;
}

/** Whether a typed block never runs to its end. */
export function diverges({ instructions }: Block): boolean {
  return instructions.at(-1)?.type.kinds === 0;
}

/** Whether an opcode gives its first operand, perhaps after a check. */
export function isView(op: Opcode): boolean {
  return op === "narrow" || op === "expect" || op === "checked" || op === "defined";
}
