/** `JSON`. */
import { DEEPEST } from "./json_copy.ts";
import { parseJson } from "./json_parser.ts";
import { eachProperty, keysOf } from "./keys.ts";
import { type Any, Failure, type Native } from "./native.ts";
import { canDelete } from "./properties.ts";
import { jsonString } from "./quoting.ts";
import { itemAt } from "./sequences.ts";

declare const native: Native;

/** One call of `JSON.stringify`. */
class Serializer {
  $replacer: Any;
  /** The only keys to write, if the replacer is a list. */
  $keys: string[] | undefined;
  $gap: string | undefined;

  constructor(replacer: Any, space: Any) {
    this.$replacer = typeof replacer === "function" ? replacer : undefined;
    this.$keys = native.isArray(replacer) ? keyList(replacer) : undefined;
    this.$gap = space === undefined ? undefined : gapOf(unwrapped(space));
  }

  /** SerializeJSONProperty. */
  property(holder: Any, key: string | number, held: Any, depth: number): string | undefined {
    const hasMethod = (native.isObject(held) || typeof held === "bigint") && typeof held.toJSON === "function";
    const given = hasMethod ? held.toJSON(`${key}`) : held;
    const value = unwrapped(
      this.$replacer === undefined ? given : native.apply(this.$replacer, holder, [`${key}`, given]),
    );
    if (typeof value === "string") return jsonString(value);
    if (typeof value === "number") return Number.isFinite(value) ? `${value}` : "null";
    if (typeof value === "boolean" || value === null) return `${value}`;
    if (typeof value === "bigint") native.fail(Failure.TypeError, "Do not know how to serialize a BigInt");
    if (typeof value !== "object") return undefined;
    if (depth > DEEPEST) native.fail(Failure.TypeError, "Converting circular structure to JSON");
    return native.isArray(value) ? this.array(value, depth) : this.object(value, depth);
  }

  array(items: Any[], depth: number): string {
    const parts: string[] = [];
    for (let i = 0, length = items.length; i < length; i++) {
      const text = native.has(items, i) || this.$replacer !== undefined
        ? this.property(items, i, this.$replacer === undefined ? native.item(items, i) : items[i], depth + 1)
        : undefined;
      native.push(parts, text ?? "null");
    }
    return `[${this.joined(parts, depth)}]`;
  }

  object(object: Any, depth: number): string {
    const parts: string[] = [];
    const add = (key: string, value: Any) => {
      const text = this.property(object, native.opaque(key), native.opaque(value), depth + 1);
      if (text !== undefined) native.push(parts, `${jsonString(key)}${this.$gap ? ": " : ":"}${text}`);
    };
    if (this.$keys === undefined) eachProperty(object, (key, read) => typeof key === "string" && add(key, read()));
    else for (const key of this.$keys) add(key, object[key]);
    return `{${this.joined(parts, depth)}}`;
  }

  joined(parts: string[], depth: number): string {
    if (!this.$gap || parts.length === 0) return native.join(parts, ",");
    const newLine = `\n${this.$gap.repeat(depth)}`;
    return newLine + this.$gap + native.join(parts, `,${newLine}${this.$gap}`) + newLine;
  }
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
    return new Serializer(replacer, space).property(holder, "", value, native.opaque(0));
  },

  [Symbol.toStringTag]: "JSON",
};
