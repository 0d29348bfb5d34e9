/** `JSON`. */
import { DEEPEST } from "./json_copy.ts";
import { parseJson } from "./json_parser.ts";
import { eachProperty, keysOf } from "./keys.ts";
import { type Any, Failure, type Native } from "./native.ts";
import { canDelete } from "./properties.ts";
import { escaped } from "./quoting.ts";
import { itemAt } from "./sequences.ts";

declare const native: Native;

/** One call of `JSON.stringify`. */
class Serializer {
  $replacer: Any;
  /** The only keys to write, if the replacer is a list. */
  $keys: string[] | undefined;
  $gap: string | undefined;
  $parts: string[] = [];

  constructor(replacer: Any, space: Any) {
    native.reserve(this.$parts, 64);
    this.$replacer = typeof replacer === "function" ? replacer : undefined;
    this.$keys = native.isArray(replacer) ? keyList(replacer) : undefined;
    this.$gap = space === undefined ? undefined : gapOf(unwrapped(space));
  }

  /** What SerializeJSONProperty makes of a value before it writes that. */
  prepared(holder: Any, key: string | number, held: Any): Any {
    const hasMethod = (native.isObject(held) || typeof held === "bigint") && typeof held.toJSON === "function";
    const given = hasMethod ? held.toJSON(`${key}`) : held;
    return unwrapped(this.$replacer === undefined ? given : native.apply(this.$replacer, holder, [`${key}`, given]));
  }

  add(text: string): void {
    native.push(this.$parts, native.opaque(text));
  }

  /** Writes a prepared value. One without a text is written as null. */
  write(value: Any, depth: number): void {
    if (typeof value === "string") return this.quote(native.opaque(value));
    if (typeof value === "number") return this.add(Number.isFinite(value) ? `${value}` : "null");
    if (typeof value === "boolean") return this.add(`${value}`);
    if (typeof value === "bigint") native.fail(Failure.TypeError, "Do not know how to serialize a BigInt");
    if (typeof value !== "object" || value === null) return this.add("null");
    if (depth > DEEPEST) native.fail(Failure.TypeError, "Converting circular structure to JSON");
    return native.isArray(value) ? this.array(value, depth) : this.object(value, depth);
  }

  quote(text: string): void {
    this.add('"');
    this.add(escaped('"', text, true));
    this.add('"');
  }

  array(items: Any[], depth: number): void {
    const length = items.length;
    for (let i = 0; i < length; i++) {
      this.punctuate(i > 0 ? "," : "[", depth + 1);
      if (this.$replacer !== undefined) this.write(this.prepared(items, i, items[i]), depth + 1);
      else if (native.has(items, i)) this.write(this.prepared(items, i, native.item(items, i)), depth + 1);
      else this.add("null");
    }
    if (length > 0) this.punctuate("", depth);
    this.add(length > 0 ? "]" : "[]");
  }

  object(object: Any, depth: number): void {
    const start = this.$parts.length;
    if (this.$keys !== undefined) {
      for (const key of this.$keys) this.member(object, key, object[key], depth, start);
    } else {
      eachProperty(object, (key, read) => {
        if (typeof key === "string") this.member(object, native.opaque(key), native.opaque(read()), depth, start);
      });
    }
    if (this.$parts.length === start) return this.add("{}");
    this.punctuate("", depth);
    this.add("}");
  }

  /** `start` is the number of parts that came before the object. */
  member(object: Any, key: string, held: Any, depth: number, start: number): void {
    const value = this.prepared(object, key, held);
    if (!hasText(value)) return;
    this.punctuate(this.$parts.length > start ? "," : "{", depth + 1);
    this.quote(key);
    this.add(this.$gap ? ": " : ":");
    this.write(value, depth + 1);
  }

  /** Writes a mark, and then starts a line if there is a gap. */
  punctuate(mark: string, depth: number): void {
    if (mark !== "") this.add(mark);
    if (this.$gap) this.add(`\n${this.$gap.repeat(depth)}`);
  }
}

function hasText(value: Any): boolean {
  return value !== undefined && typeof value !== "function" && typeof value !== "symbol";
}

/** The primitive in a box, or else the value itself. */
function unwrapped(value: Any): Any {
  if (typeof value !== "object" || value === null) return value;
  const primitive = value.$primitive;
  if (primitive === undefined || typeof primitive === "symbol") return value;
  return typeof primitive === "number" ? +value : typeof primitive === "string" ? `${value}` : primitive;
}

function gapOf(space: Any): string {
  if (typeof space === "number") return " ".repeat(native.min(native.max(native.integer(space), 0), 10));
  return typeof space === "string" ? space.slice(0, 10) : "";
}

function keyList(names: Any[]): string[] {
  const keys: string[] = [];
  for (const name of names) {
    const type = typeof (native.isObject(name) ? name.$primitive : name);
    if ((type === "string" || type === "number") && !keys.includes(`${name}`)) native.push(keys, `${name}`);
  }
  return keys;
}

/** InternalizeJSONProperty. */
function revived(holder: Any, key: string, value: Any, reviver: Any): Any {
  if (native.isArray(value)) {
    for (let i = 0, length = value.length; i < length; i++) {
      const item = revived(value, `${i}`, itemAt(value, i), reviver);
      if (item === undefined) delete value[i];
      else value[i] = item;
    }
  } else if (typeof value === "object" && value !== null) {
    for (const name of keysOf(value)) {
      const member = revived(value, name, value[name], reviver);
      if (!canDelete(value, name)) continue;
      if (member === undefined) delete value[name];
      else native.setOwn(value, name, member);
    }
  }
  return native.apply(reviver, holder, [key, value]);
}

export const JSON = {
  parse(text: Any, reviver?: Any): Any {
    if (typeof reviver === "function" && reviver.length > 2) native.refuse("a reviver gets no source text in C++");
    const value = parseJson(`${text}`);
    return typeof reviver === "function" ? revived({ "": value }, "", value, reviver) : value;
  },

  stringify(value: Any, replacer?: Any, space?: Any): string | undefined {
    const holder = typeof replacer === "function" ? { "": value } : undefined;
    const serializer = new Serializer(replacer, space);
    const prepared = serializer.prepared(holder, "", value);
    if (!hasText(prepared)) return undefined;
    serializer.write(prepared, native.opaque(0));
    return native.join(serializer.$parts, "");
  },

  [Symbol.toStringTag]: "JSON",
};
