/** The built-ins that some judge's runtime lacks, with a polyfill for those that a few lines can replace. */

/** A global such as `atob`, a member of one such as `Object.hasOwn`, or a method such as `.at`. */
export interface BuiltIn {
  /** The first major version of Node that has it. */
  since: number;
  /** A statement that supplies it. */
  polyfill?: string;
}

const ARRAYS = "Array.prototype, Object.getPrototypeOf(Int8Array.prototype)";

/** A statement that defines a hidden property, as the real one is, on each owner that has none. */
function supply(owners: string, name: string, value: string): string {
  return `for (const owner of [${owners}]) {
  if (!owner.${name}) Object.defineProperty(owner, "${name}", { writable: true, configurable: true, value: ${value} });
}`;
}

function method(since: number, name: string, value: string, owners = ARRAYS): [string, BuiltIn] {
  return [`.${name}`, { since, polyfill: supply(owners, name, value) }];
}

function member(since: number, path: string, value: string): [string, BuiltIn] {
  const [name, owner = "globalThis"] = path.split(".").reverse();
  return [path, { since, polyfill: supply(owner, name, value) }];
}

function missing(since: number, names: string): [string, BuiltIn][] {
  return names.trim().split(/\s+/).map((name) => [name, { since }]);
}

const findLast = (found: string, otherwise: string): string =>
  `function (test, self) {
    for (let i = this.length - 1; i >= 0; i--) if (test.call(self, this[i], i, this)) return ${found};
    return ${otherwise};
  }`;

const grouped = (keyOf: string): string =>
  `const groups = new Map();
    let index = 0;
    for (const item of items) {
      const key = ${keyOf};
      if (groups.has(key)) groups.get(key).push(item);
      else groups.set(key, [item]);
    }`;

/** By name. A name that begins with `iterator.` is a method that arrays have had for longer than iterators. */
export const BUILT_INS: ReadonlyMap<string, BuiltIn> = new Map([
  method(
    16,
    "at",
    "function (index) { index = Math.trunc(index) || 0; return this[index < 0 ? this.length + index : index]; }",
    `${ARRAYS}, String.prototype`,
  ),
  method(18, "findLast", findLast("this[i]", "undefined")),
  method(18, "findLastIndex", findLast("i", "-1")),
  method(20, "toSorted", "function (order) { return this.slice().sort(order); }"),
  method(20, "toReversed", "function () { return this.slice().reverse(); }"),
  method(
    20,
    "toSpliced",
    "function (...all) { const copy = this.slice(); copy.splice(...all); return copy; }",
    "Array.prototype",
  ),
  method(
    20,
    "with",
    `function (index, value) {
    const copy = this.slice();
    index = Math.trunc(index) || 0;
    if (index < -copy.length || index >= copy.length) throw new RangeError("Invalid index : " + index);
    copy[index < 0 ? copy.length + index : index] = value;
    return copy;
  }`,
  ),
  member(16, "Object.hasOwn", "(object, key) => Object.prototype.hasOwnProperty.call(object, key)"),
  member(16, "performance", `require("perf_hooks").performance`),
  member(16, "atob", `(text) => Buffer.from(text, "base64").toString("latin1")`),
  member(16, "btoa", `(text) => Buffer.from(text, "latin1").toString("base64")`),
  member(
    17,
    "structuredClone",
    `(value) => {
    const { Serializer, Deserializer } = require("v8");
    const writer = new Serializer();
    writer.writeHeader();
    writer.writeValue(value);
    const reader = new Deserializer(writer.releaseBuffer());
    reader.readHeader();
    return reader.readValue();
  }`,
  ),
  member(21, "Map.groupBy", `(items, keyOf) => {\n    ${grouped("keyOf(item, index++)")}\n    return groups;\n  }`),
  member(
    21,
    "Object.groupBy",
    `(items, keyOf) => {\n    ${grouped("Reflect.ownKeys({ [keyOf(item, index++)]: 0 })[0]")}
    return Object.setPrototypeOf(Object.fromEntries(groups), null);\n  }`,
  ),
  // Only CommonJS has these, and a bundle may be run as a module.
  member(Infinity, "__filename", "process.argv[1]"),
  member(Infinity, "__dirname", `require("path").dirname(process.argv[1])`),
  ...missing(17, "DOMException"),
  ...missing(
    18,
    `fetch Request Response Headers FormData Blob BroadcastChannel ReadableStream WritableStream TransformStream
     TextDecoderStream TextEncoderStream CompressionStream DecompressionStream Intl.Segmenter Intl.supportedValuesOf`,
  ),
  ...missing(19, "crypto CustomEvent"),
  ...missing(20, "File .isWellFormed .toWellFormed"),
  ...missing(21, "navigator .transferToFixedLength"),
  ...missing(
    22,
    `Iterator WebSocket Array.fromAsync Promise.withResolvers .union .intersection .difference .symmetricDifference
     .isSubsetOf .isSupersetOf .isDisjointFrom .toArray .take .drop iterator.map iterator.filter iterator.flatMap
     iterator.reduce iterator.forEach iterator.some iterator.every iterator.find`,
  ),
  ...missing(23, "Promise.try"),
  ...missing(24, "Float16Array Math.f16round RegExp.escape Error.isError DisposableStack AsyncDisposableStack"),
  ...missing(25, "Uint8Array.fromBase64 Uint8Array.fromHex .toBase64 .toHex"),
  ...missing(26, "Math.sumPrecise Iterator.concat Temporal .getOrInsert .getOrInsertComputed"),
]);

/** Globals of Deno's that no version of Node has. */
export const DENO_GLOBALS: readonly string[] = ["Deno", "prompt", "confirm", "alert", "self", "addEventListener"];
