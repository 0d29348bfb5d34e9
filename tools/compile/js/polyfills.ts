/** The built-ins that a few lines can replace. The first of core-js's would take most of Codeforces' 64 KB. */

const ARRAYS = "Array.prototype, Object.getPrototypeOf(Int8Array.prototype)";

/** A statement that defines a hidden property, as the real one is, on each owner that has none. */
function supply(owners: string, name: string, value: string): string {
  return `for (const owner of [${owners}]) {
  if (!owner.${name}) Object.defineProperty(owner, "${name}", { writable: true, configurable: true, value: ${value} });
}`;
}

function method(name: string, value: string, owners = ARRAYS): [string, string] {
  return [`.${name}`, supply(owners, name, value)];
}

function member(path: string, value: string): [string, string] {
  const [name, owner = "globalThis"] = path.split(".").reverse();
  return [path, supply(owner, name, value)];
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

/** The statement that supplies each, by its name in `built_ins.ts`. */
export const POLYFILLS: ReadonlyMap<string, string> = new Map([
  method(
    "at",
    "function (index) { index = Math.trunc(index) || 0; return this[index < 0 ? this.length + index : index]; }",
    `${ARRAYS}, String.prototype`,
  ),
  method("findLast", findLast("this[i]", "undefined")),
  method("findLastIndex", findLast("i", "-1")),
  method("toSorted", "function (order) { return this.slice().sort(order); }"),
  method("toReversed", "function () { return this.slice().reverse(); }"),
  method(
    "toSpliced",
    "function (...all) { const copy = this.slice(); copy.splice(...all); return copy; }",
    "Array.prototype",
  ),
  method(
    "with",
    `function (index, value) {
    const copy = this.slice();
    index = Math.trunc(index) || 0;
    if (index < -copy.length || index >= copy.length) throw new RangeError("Invalid index : " + index);
    copy[index < 0 ? copy.length + index : index] = value;
    return copy;
  }`,
  ),
  member("Object.hasOwn", "(object, key) => Object.prototype.hasOwnProperty.call(object, key)"),
  member("performance", `require("perf_hooks").performance`),
  member("atob", `(text) => Buffer.from(text, "base64").toString("latin1")`),
  member("btoa", `(text) => Buffer.from(text, "latin1").toString("base64")`),
  member(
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
  member("Map.groupBy", `(items, keyOf) => {\n    ${grouped("keyOf(item, index++)")}\n    return groups;\n  }`),
  member(
    "Object.groupBy",
    `(items, keyOf) => {\n    ${grouped("Reflect.ownKeys({ [keyOf(item, index++)]: 0 })[0]")}
    return Object.setPrototypeOf(Object.fromEntries(groups), null);\n  }`,
  ),
  member("Symbol.dispose", `Symbol.for("Symbol.dispose")`),
  member("Symbol.asyncDispose", `Symbol.for("Symbol.asyncDispose")`),
  member("__filename", "process.argv[1]"),
  member("__dirname", `require("path").dirname(process.argv[1])`),
]);
