/**
 * The runtime's functions that have one signature. The prelude calls each as `native.name(…)`, and the C++ as
 * `js::name(…)` with the name in snake case, or as a method of its first operand.
 */

/**
 * What an operand is converted to. The caller has already made it a value of that kind. An `integer` is any number,
 * which is truncated and clamped to ±2^53, with 0 for NaN; `typed` is any typed array, and `primitive` any primitive.
 */
export type Parameter =
  | "boolean"
  | "int32"
  | "integer"
  | "double"
  | "bigint"
  | "string"
  | "bytes"
  | "typed"
  | "pattern"
  | "primitive";

/**
 * What a result can be. A `length` is from 0 to 2^31 - 1, a `position` may also be -1, and an `integer` is within
 * ±2^53. A `letter` is a string too short to be the name of a property of `Object.prototype`, and `strings` is a new
 * array of strings. `same` has the type of the first operand.
 */
export type Result =
  | "void"
  | "never"
  | "boolean"
  | "int32"
  | "length"
  | "position"
  | "code"
  | "integer"
  | "double"
  | "fraction"
  | "bigint"
  | "string"
  | "letter"
  | "strings"
  | "bytes"
  | "pattern"
  | "same";

/** One function of the runtime. */
export interface Primitive {
  parameters: Parameter[];
  result: Result;
  /** Whether it reads or changes anything that can change. */
  effect: "none" | "reads" | "writes";
  /** Whether it may throw, and so takes the caller's line last. */
  throws: boolean;
  /** For a method of the first operand, its name. */
  method?: string;
}

type Traits = Partial<Pick<Primitive, "effect" | "throws" | "method">>;

function row(parameters: Parameter[], result: Result, traits: Traits = {}): Primitive {
  return { parameters, result, effect: "none", throws: false, ...traits };
}

const READS: Traits = { effect: "reads" };
const WRITES: Traits = { effect: "writes" };
const THROWS: Traits = { throws: true };

const MATH =
  "sqrt cbrt exp expm1 log log1p log2 log10 sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh fround";

/** By their names in the prelude. */
export const PRIMITIVES: Record<string, Primitive> = {
  ...Object.fromEntries(MATH.split(" ").map((name) => [name, row(["double"], "double")])),
  atan2: row(["double", "double"], "double"),
  random: row([], "fraction", WRITES),
  imul: row(["int32", "int32"], "int32"),
  clz32: row(["int32"], "code"),
  ctz32: row(["int32"], "code"),
  countOnes: row(["int32"], "code"),

  // Numbers and text.
  parseFloat: row(["string"], "double"),
  parseInt: row(["string", "int32"], "double"),
  parseBigint: row(["string"], "bigint", THROWS),
  textInRadix: row(["double", "integer"], "string"),
  bigintInRadix: row(["bigint", "integer"], "string"),
  toFixed: row(["double", "integer"], "string"),
  toExponential: row(["double", "integer"], "string"),
  toPrecision: row(["double", "integer"], "string"),

  // Strings. A position is not checked unless JavaScript's method of that name clamps it.
  codeAt: row(["string", "integer"], "code", { method: "code_at" }),
  pointAt: row(["string", "integer"], "length", { method: "point_at" }),
  widthAt: row(["string", "integer"], "code", { method: "width_at" }),
  letterAt: row(["string", "integer"], "letter", { method: "letter_at" }),
  isObjectName: row(["string"], "boolean"),
  part: row(["string", "integer", "integer"], "string", { method: "part" }),
  sliceText: row(["string", "integer", "integer"], "string", { method: "slice" }),
  hasAt: row(["string", "string", "integer"], "boolean", { method: "has_at" }),
  indexOf: row(["string", "string", "integer"], "position", { method: "index_of" }),
  trim: row(["string"], "string", { method: "trim" }),
  trimStart: row(["string"], "string", { method: "trim_start" }),
  trimEnd: row(["string"], "string", { method: "trim_end" }),
  cycled: row(["string", "integer"], "string", { method: "cycled", throws: true }),
  toUpperCase: row(["string"], "string", { method: "to_upper_case" }),
  toLowerCase: row(["string"], "string", { method: "to_lower_case" }),
  localeCompare: row(["string", "string"], "int32"),
  split: row(["string", "string"], "strings", { method: "split" }),
  splitAtBlanks: row(["string", "boolean"], "strings", { method: "split_at_blanks" }),
  fromCharCode: row(["int32"], "letter"),
  arrayIndexOf: row(["string"], "double"),
  encode: row(["string"], "bytes"),
  decode: row(["bytes"], "string", READS),

  // Typed arrays.
  byteOffset: row(["typed"], "length", { method: "byte_offset" }),
  bufferBytes: row(["typed"], "bytes", { method: "buffer" }),
  subarray: row(["typed", "integer", "integer"], "same", { method: "subarray" }),
  sortAscending: row(["typed"], "void", { method: "sort_ascending", effect: "writes" }),

  // Regular expressions. The last three describe the last match.
  compilePattern: row(["string", "string"], "pattern", THROWS),
  groupCount: row(["pattern"], "length"),
  groupName: row(["pattern", "integer"], "string"),
  search: row(["pattern", "string", "integer", "boolean"], "boolean", WRITES),
  groupStart: row(["pattern", "integer"], "position", READS),
  groupEnd: row(["pattern", "integer"], "position", READS),

  // The process. A stream is 1 or 2.
  readAll: row([], "string", WRITES),
  readLine: row([], "string", WRITES),
  readText: row([], "string", WRITES),
  readBytes: row(["boolean"], "bytes", WRITES),
  readInto: row(["bytes"], "length", WRITES),
  hasUnread: row([], "boolean", READS),
  awaitInput: row(["double"], "boolean", WRITES),
  print: row(["int32", "primitive"], "void", WRITES),
  display: row(["int32", "primitive"], "void", WRITES),
  printBytes: row(["int32", "bytes"], "void", WRITES),
  flush: row([], "void", WRITES),
  exit: row(["int32"], "never", WRITES),
  uptime: row([], "double", WRITES),
  dateNow: row([], "integer", WRITES),
  sleep: row(["double"], "void", WRITES),
  processId: row([], "length"),
  hasEnvironment: row(["string"], "boolean"),
  environment: row(["string"], "string"),
  environmentNames: row([], "strings"),
  baked: row(["string"], "string"),

  // Errors.
  fail: row(["int32", "string"], "never", { effect: "writes", throws: true }),
  failureKind: row([], "code", READS),
  failureMessage: row([], "string", READS),
  printThrowPlace: row([], "void", WRITES),
};
