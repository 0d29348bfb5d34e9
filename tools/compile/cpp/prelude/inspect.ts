/** Values as Deno's `console.log` shows them. */
import { isNegativeZero } from "./conversions.ts";
import { hexOf } from "./encoding.ts";
import { fitsOnLine, inColumns, spaces } from "./layout.ts";
import type { Any, Native } from "./native.ts";
import { DENO_QUOTES, quoted, shownKey, shownSymbol } from "./quoting.ts";

declare const native: Native;

const LONGEST_STRING = 10_000;
/** An object goes on one line only if the last thing in it has fewer levels than this. */
const LEVELS_ON_LINE = 3;

let inspectionCount = 0;

/** `options` are those of `Deno.inspect` or of `util.inspect`. */
export function inspect(value: Any, options?: Any): string {
  if (typeof value === "string") return quoted(native.opaque(value), options?.$quotes ?? DENO_QUOTES);
  if (!native.isObject(value)) return shownPrimitive(value, DENO_QUOTES);
  return new Inspection(options).show(value, native.opaque(0));
}

function shownPrimitive(value: Any, quotes: string): string {
  if (typeof value === "string") return quoted(value, quotes);
  if (typeof value === "symbol") return shownSymbol(value, quotes);
  if (typeof value === "bigint") return `${value}n`;
  return typeof value === "number" && isNegativeZero(value) ? "-0" : `${value}`;
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

function isList(value: Any): boolean {
  return native.isArray(value) || native.isTyped(value);
}

/** The name of an object's class, or undefined if it has no prototype. */
function className(object: Any): string | undefined {
  return native.withPrototype(
    object,
    (prototype) =>
      prototype === null ? undefined : prototype.constructor?.name ?? "Object <[Object: null prototype] {}>",
  );
}

/** Its class, then a size in parentheses, and then its tag if that says something else. */
function title(object: Any, size: string): string {
  const name = className(object);
  const tag = object[Symbol.toStringTag];
  const suffix = typeof tag === "string" && tag !== "" && tag !== name ? ` [${tag}]` : "";
  return name === undefined ? `[Object${size}: null prototype]${suffix}` : name + size + suffix;
}

/** What comes before the entries. */
function opening(object: Any): string {
  if (isList(object)) return className(object) === "Array" ? "[" : `${title(object, `(${object.length})`)} [`;
  if (object.$table !== undefined) return `${title(object, `(${native.tableSize(object.$table)})`)} {`;
  if (object.$owner !== undefined) return `[${object.$owner.$kind()} ${object.$isOfPairs ? "Entries" : "Iterator"}] {`;
  if (object.$advance !== undefined) return `Object [${object[Symbol.toStringTag]}] {`;
  const text = title(object, "");
  return text === "Object" ? "{" : `${text} {`;
}

function functionName(target: Any): string {
  if (!native.isClass(target)) return target.name === "" ? "[Function (anonymous)]" : `[Function: ${target.name}]`;
  const parent = native.withPrototype(target, (prototype) => typeof prototype === "function" ? prototype.name : "");
  const heritage = parent === "" ? "" : ` extends ${parent}`;
  return `[class ${target.name || "(anonymous)"}${heritage}]`;
}

function hexBytes(bytes: Uint8Array, limit: number): string {
  const text = Array.from(bytes.subarray(0, limit), hexOf).join(" ");
  return bytes.length > limit ? `${text} ... ${counted(bytes.length - limit, "more byte")}` : text;
}

/**
 * One call of `inspect`. To find cycles it marks the objects themselves, since a list of them would merge their types.
 * The mark is only ever put on an object that holds another.
 */
class Inspection {
  $id = ++inspectionCount;
  $depthLimit: number;
  $itemLimit: number;
  $lineWidth: number;
  $quotes: string;
  /** The depth of the last object whose entries were begun. */
  $lastDepth = 0;
  $referenceCount = 0;

  constructor(options: Any) {
    if (options?.colors || options?.sorted || options?.showHidden || options?.compact !== undefined) {
      native.refuse("`inspect` has an option other than the depth, the line's length and the number of items");
    }
    this.$depthLimit = options?.depth === null ? Infinity : options?.depth ?? 4;
    this.$itemLimit = options?.maxArrayLength === null
      ? Infinity
      : options?.maxArrayLength ?? options?.iterableLimit ?? 100;
    this.$lineWidth = options?.breakLength ?? 80;
    this.$quotes = options?.$quotes ?? DENO_QUOTES;
  }

  show(value: Any, depth: number): string {
    if (typeof value === "string") return this.showString(value, depth);
    if (!native.isObject(value)) {
      return shownPrimitive(value, this.$quotes);
    }
    if (native.isTyped(value) && native.typedName(value) === "Buffer") return `<Buffer ${hexBytes(value, 50)}>`;
    const forDeno = value[native.symbol("for:Deno.customInspect")];
    if (typeof forDeno === "function") return `${native.apply(forDeno, value, [inspect, {}])}`;
    const forNode = value[native.symbol("for:nodejs.util.inspect.custom")];
    if (typeof forNode === "function") {
      const options = { depth: this.$depthLimit, stylize: (text: string) => text };
      const result = native.apply(forNode, value, [this.$depthLimit - depth, options, inspect]);
      if (!native.isObject(result)) return indented(`${result}`, depth);
      if (result !== value) return this.show(result, depth);
    }
    return value.$isOpen ? `[Circular *${this.referenceTo(value)}]` : this.showObject(value, depth);
  }

  showString(value: string, depth: number): string {
    const text = native.sliceText(value, 0, LONGEST_STRING);
    const rest = value.length > text.length ? `... ${counted(value.length - text.length, "more character")}` : "";
    const isLong = text.length > 16 && text.length > this.$lineWidth - 2 * depth - 4;
    let result = "";
    let done = 0;
    for (let end = 0; isLong && (end = native.indexOf(text, "\n", done) + 1) > 0 && end < text.length; done = end) {
      result += `${quoted(native.part(text, done, end), this.$quotes)} +\n${spaces(2 * depth + 2)}`;
    }
    return result + quoted(native.part(text, done, text.length), this.$quotes) + rest;
  }

  /** Shows a value that `holder` holds. */
  showHeld(holder: Any, value: Any, depth: number): string {
    if (!native.isObject(value)) return this.show(native.opaque(value), depth + 1);
    holder.$isOpen = true;
    const text = this.show(value, depth + 1);
    holder.$isOpen = false;
    return text;
  }

  referenceTo(object: Any): number {
    if (object.$referredIn !== this.$id) object.$reference = ++this.$referenceCount;
    object.$referredIn = this.$id;
    return object.$reference;
  }

  /** What stands for an object that is more than its entries, or else "". */
  summary(object: Any, depth: number): string {
    if (typeof object === "function") return functionName(object);
    if (object.$errorName !== undefined) return indented(`${object.stack}`, depth);
    if (object.$time !== undefined) return object.toJSON() ?? "Invalid Date";
    if (object.$source !== undefined) return `${object}`;
    if (object.$primitive === undefined) return "";
    return `[${object.$primitive.constructor.name}: ${shownPrimitive(object.$primitive, this.$quotes)}]`;
  }

  showObject(object: Any, depth: number): string {
    const summary = this.summary(object, depth);
    const closing = isList(object) ? "]" : "}";
    if (isEmpty(object)) return summary || opening(object) + closing;
    if (depth > this.$depthLimit) return className(object) === undefined ? title(object, "") : `[${title(object, "")}]`;

    this.$lastDepth = depth;
    const entries = this.contents(object, depth);
    eachShown(object, (key, held) => {
      native.push(entries, `${shownKey(native.opaque(key), this.$quotes)}: ${this.showProperty(object, held, depth)}`);
    });

    const reference = object.$referredIn === this.$id ? `<ref *${object.$reference}> ` : "";
    const head = reference + (summary === "" ? opening(object) : `${summary} {`);
    const rows = isList(object) && entries.length > 6 ? this.grouped(entries, object, depth) : entries;
    // The space after a reference or a summary is not counted.
    const used = 2 * depth + head.length - (reference !== "" || summary !== "" ? 1 : 0);
    const isFlat = this.$lastDepth - depth < LEVELS_ON_LINE && rows.length === entries.length;
    if (isFlat && native.indexOf(head, "\n", 0) < 0 && fitsOnLine(rows, used, this.$lineWidth)) {
      return `${head} ${native.join(rows, ", ")} ${closing}`;
    }
    const newLine = `\n${spaces(2 * depth)}`;
    return `${head}${newLine}  ${native.join(rows, `,${newLine}  `)}${newLine}${closing}`;
  }

  grouped(entries: string[], items: Any, depth: number): string[] {
    let areNumbers = true;
    for (let i = 0; i < entries.length && areNumbers; i++) {
      const item = native.has(items, i) ? native.item(items, i) : undefined;
      areNumbers = typeof item === "number" || typeof item === "bigint";
    }
    const count = entries.length > this.$itemLimit ? entries.length - 1 : entries.length;
    return inColumns(entries, count, this.$lineWidth - 2 * depth, areNumbers);
  }

  showProperty(object: Any, held: Any, depth: number): string {
    if (!native.isDescriptor(held)) return this.showHeld(object, held, depth);
    const fields = native.descriptorFields(held);
    if (fields.$isWritable !== undefined) return this.showHeld(object, fields.$value, depth);
    if (fields.$getter === undefined) return fields.$setter === undefined ? "undefined" : "[Setter]";
    return fields.$setter === undefined ? "[Getter]" : "[Getter/Setter]";
  }

  /** The entries that are not properties. A recursion that passed the array on would merge the types that it meets. */
  contents(object: Any, depth: number): string[] {
    if (isList(object)) return this.items(object, depth);
    if (object.$table !== undefined) return this.members(object, depth);
    const entries: string[] = [];
    const add = (label: string, value: Any) => native.push(entries, label + this.showHeld(object, value, depth));
    if (object.$owner !== undefined) object.$copy().forEach((item: Any) => add("", item));
    else if (object.$weakTable !== undefined) native.push(entries, "<items unknown>");
    else if (object.$bytes !== undefined) {
      native.push(entries, `[Uint8Contents]: <${hexBytes(object.$bytes, this.$itemLimit)}>`);
      add("byteLength: ", object.byteLength);
    } else if (object.$window !== undefined) {
      add("byteLength: ", object.byteLength);
      add("byteOffset: ", object.byteOffset);
      add("buffer: ", object.buffer);
    } else if (object.$reactions !== undefined) {
      if (!object.$isSettled) native.push(entries, "<pending>");
      else if (object.$isRejected) add("<rejected> ", object.$reason);
      else add("", object.$value);
    }
    return entries;
  }

  items(items: Any, depth: number): string[] {
    const entries: string[] = [];
    let i = 0;
    while (i < items.length && entries.length < this.$itemLimit) {
      const start = i;
      if (native.isArray(items) && native.mayHaveHoles(items)) {
        while (i < items.length && !native.has(items, i)) i = native.nextIndex(items, i + 1);
      }
      if (i > start) native.push(entries, `<${counted(i - start, "empty item")}>`);
      else native.push(entries, this.showHeld(items, native.item(items, i++), depth));
    }
    if (i < items.length) native.push(entries, `... ${counted(items.length - i, "more item")}`);
    return entries;
  }

  /** The members of a Map or a Set. */
  members(collection: Any, depth: number): string[] {
    const table = collection.$table;
    const entries: string[] = [];
    for (let at = 0; entries.length < this.$itemLimit && (at = native.tableNext(table, at)) !== 0;) {
      const key = this.showHeld(collection, native.tableKey(table, at), depth);
      const isMap = collection.$kind() === "Map";
      native.push(entries, isMap ? `${key} => ${this.showHeld(collection, collection.$value(at), depth)}` : key);
    }
    const left = native.tableSize(table) - entries.length;
    if (left > 0) native.push(entries, `... ${counted(left, "more item")}`);
    return entries;
  }
}

function indented(text: string, depth: number): string {
  return native.join(native.split(text, "\n"), `\n${spaces(2 * depth)}`);
}

/** Calls `visit` on each property that is shown. */
function eachShown(object: Any, visit: (key: string | symbol, held: Any) => void): void {
  if (native.isTyped(object) || typeof object.$primitive === "string") return;
  native.eachOwn(object, (key, held, isMethod) => {
    if (object.$errorName !== undefined && (key === "name" || key === "message")) return;
    if (native.isDescriptor(held) ? native.descriptorFields(held).$isEnumerable : !isMethod) visit(key, held);
  });
}

function isEmpty(object: Any): boolean {
  let count = isList(object) ? object.length : object.$table !== undefined ? native.tableSize(object.$table) : 0;
  eachShown(object, () => count++);
  const contents = object.$owner ?? object.$weakTable ?? object.$bytes ?? object.$window ?? object.$reactions;
  return count === 0 && contents === undefined;
}
