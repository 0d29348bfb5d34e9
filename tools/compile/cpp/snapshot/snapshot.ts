/**
 * Starts a program's packages at compile time, and saves the heap that they leave, as GraalVM's native images do.
 * A package that builds its classes by loops over computed keys is then seen as if it had written them out, and what
 * the program does not reach of it is never compiled. One that touches the world as it starts is left to start later.
 */
import { isDeepStrictEqual, types } from "node:util";
import type { Constant, Fn, Scope, Variable } from "../ir/ir.ts";
import { SYMBOL_MARK } from "../ir/kinds.ts";
import { REQUIRE } from "../lower/imports.ts";
import type { LoweredModule, Program } from "../lower/program.ts";
import { type Environment, Interpreter } from "./interpreter.ts";
import { impure, isObject, Realm } from "./realm.ts";

/** A value on that heap. */
export type Saved = Constant | SavedObject;

/** The captured variables of one entry into a scope. */
export interface SavedScope {
  source: Scope;
  parent?: SavedScope;
  values: Map<Variable, Saved>;
}

/** How an object is made, before it gets its properties. */
export type Origin =
  | { form: "builtIn"; path: string[] }
  | { form: "time" }
  | { form: "object"; prototype: Saved }
  | { form: "array"; items: Saved[] }
  | { form: "new"; constructor: Saved; items: Saved[] }
  | { form: "function"; source: Fn; scope: SavedScope; parent: Saved };

/** An own property. It is `late` if its value cannot be made before its object. */
export interface SavedProperty {
  key: string;
  attributes: Pick<PropertyDescriptor, "enumerable" | "configurable" | "writable">;
  /** Its value, or else its getter and its setter. */
  values: Saved[];
  isLate?: boolean;
}

/** An object, an array, a function, or the time at which the program starts. Only functions and late properties lie on cycles. */
export class SavedObject {
  origin!: Origin;
  properties: SavedProperty[] = [];
  isPrototype = false;
  /** The method of `Object` that has frozen it, or the like. */
  restriction?: "freeze" | "seal" | "preventExtensions";
}

/** The modules that have started, with their variables. */
export type Snapshot = ReadonlyMap<LoweredModule, SavedScope>;

/** A larger heap takes less room as the code that makes it. */
const MOST_VALUES = 100_000;

/** The kinds of object whose contents are not saved. */
const OPAQUE = [
  ...[types.isNativeError, types.isBoxedPrimitive, types.isPromise, types.isDate],
  ...[types.isAnyArrayBuffer, types.isArrayBufferView],
];

/** Two times for the clock to show. A heap that is the same for both, but for the time itself, is so for any. */
const TIMES = [1_800_000_000_001, 2_345_678_901_234];

class Saver {
  /** Each primitive that has been saved. */
  readonly primitives: unknown[] = [];
  private readonly time = Object.assign(new SavedObject(), { origin: { form: "time" } as const });
  private readonly objects = new Map<object, SavedObject>();
  private readonly scopes = new Map<Environment, SavedScope>();
  private readonly symbols = new Map<symbol, string>();
  /** The objects that are being saved, each of which waits for the next. */
  private readonly open = new Set<unknown>();
  /** What is saved only once nothing waits, since it may lead back to anything. */
  private readonly later: (() => void)[] = [];
  private count = 0;

  constructor(private readonly interpreter: Interpreter) {}

  saveAll(): Snapshot {
    const all = new Map([...this.interpreter.modules].map(([module, own]) => [module, this.saveScope(own)]));
    for (const save of this.later) save();
    return all;
  }

  private saveScope(environment: Environment): SavedScope {
    if (this.scopes.has(environment)) return this.scopes.get(environment)!;
    const { scope: source, parent, values } = environment;
    const saved: SavedScope = { source, parent: parent && this.saveScope(parent), values: new Map() };
    this.scopes.set(environment, saved);
    this.later.push(() => source.captured.forEach((one) => saved.values.set(one, this.save(values.get(one)))));
    return saved;
  }

  private save(value: unknown): Saved {
    if (this.count++ > MOST_VALUES || this.open.has(value)) impure();
    if (typeof value === "symbol") return this.saveSymbol(value);
    if (value === this.interpreter.realm.now) return this.time;
    if (!isObject(value)) return this.primitives.push(value), value as Constant;
    if (this.objects.has(value)) return this.objects.get(value);
    const saved = new SavedObject();
    this.objects.set(value, saved);
    const path = this.interpreter.realm.paths.get(value);
    if (path) saved.origin = { form: "builtIn", path: path.map((key) => this.save(key) as string) };
    else if (typeof value === "function") this.later.push(() => this.fill(saved, value));
    else this.fill(saved, value);
    return saved;
  }

  /** As the prelude's `symbol.ts` writes it. */
  private saveSymbol(symbol: symbol): string {
    const { description } = symbol;
    if (Symbol.keyFor(symbol) !== undefined) return `${SYMBOL_MARK}for:${description}`;
    if (Reflect.get(Symbol, description?.slice("Symbol.".length) ?? "") === symbol) return SYMBOL_MARK + description;
    if (!this.symbols.has(symbol)) this.symbols.set(symbol, `${SYMBOL_MARK}-${this.symbols.size}`);
    return this.symbols.get(symbol) + (description === undefined ? "" : `:${description}`);
  }

  private fill(saved: SavedObject, object: object): void {
    if (typeof object !== "function") this.open.add(object);
    const origin = saved.origin = this.originOf(object);
    for (const key of Reflect.ownKeys(object)) {
      const { value, get, set, ...attributes } = Object.getOwnPropertyDescriptor(object, key)!;
      if (isImplied(origin, key, value)) continue;
      const isLate = this.open.has(value);
      const values = isLate
        ? [this.objects.get(value)]
        : (get || set ? [get, set] : [value]).map((one) => this.save(one));
      if (key === "prototype") asPrototype(values[0]);
      saved.properties.push({ key: this.save(key) as string, attributes, values, isLate });
    }
    this.open.delete(object);
    if (Object.isExtensible(object)) return;
    if (saved.properties.some(({ isLate }) => isLate)) impure();
    saved.restriction = Object.isFrozen(object) ? "freeze" : Object.isSealed(object) ? "seal" : "preventExtensions";
  }

  private originOf(object: object): Origin {
    const { closures, realm } = this.interpreter;
    const prototype = Object.getPrototypeOf(object);
    if (typeof object === "function") {
      const { source, environment } = closures.get(object) ?? impure();
      return { form: "function", source, scope: this.saveScope(environment), parent: this.save(prototype) };
    }
    if (typeof prototype === "function" || OPAQUE.some((test) => test(object))) impure();
    const items = contentsOf(object, (all) => realm.global.Array.from(all))?.map((item) => this.save(item));
    if (!items) return { form: "object", prototype: asPrototype(this.save(prototype)) };
    if (!realm.paths.has(prototype)) impure();
    return Array.isArray(object)
      ? { form: "array", items }
      : { form: "new", constructor: this.save(prototype.constructor), items };
  }
}

function asPrototype(value: Saved): Saved {
  return value instanceof SavedObject ? Object.assign(value, { isPrototype: true }) : value;
}

/** The items of an array, or what the constructor of another built-in object would have to be given. */
function contentsOf(object: object, arrayOf: (items: Iterable<unknown>) => unknown[]): unknown[] | undefined {
  if (Array.isArray(object)) return Array.from(object, (item, i) => i in object ? item : impure());
  if (types.isRegExp(object)) return object.lastIndex ? impure() : [object.source, object.flags];
  if (types.isWeakMap(object) || types.isWeakSet(object)) return [];
  if (types.isMap(object) || types.isSet(object)) return (object as Set<unknown>).size ? [arrayOf(object)] : [];
}

/** Whether an object has a property just by being made. */
function isImplied(origin: Origin, key: string | symbol, value: unknown): boolean {
  if (origin.form === "array") return key === "length" || (typeof key === "string" && /^\d+$/.test(key));
  if (origin.form !== "function") return origin.form === "new" && key === "lastIndex";
  return key === "name" ? value === origin.source.declaredName : key === "length" && value === origin.source.length;
}

/** Starts as many of a program's package modules as can be started before it runs. */
export function takeSnapshot(program: Program): Snapshot {
  const isPackage = ({ module }: LoweredModule): boolean => module.origin === "package";
  const wanted = program.order.filter((one) => !isPackage(one))
    .flatMap(({ module }) => [...program.sources.get(module.path).targets.values()])
    .flatMap((target) => "path" in target ? target.path : []);
  const packages = program.order.filter(isPackage);
  const isRequired = ({ module, named }: LoweredModule): boolean => named.has(REQUIRE) && wanted.includes(module.path);
  // The wrapper of a CommonJS module only makes its functions, so those go first.
  const steps = [
    ...packages.toSorted((a, b) => +b.named.has(REQUIRE) - +a.named.has(REQUIRE))
      .map((module) => (on: Interpreter) => on.start(module)),
    ...packages.filter(isRequired).map(({ module }) => (on: Interpreter) => on.import(module.path)),
  ];
  // A step that fails may have left anything behind, so all begins again without it.
  for (let at = 0; steps.length; steps.splice(Math.min(at, steps.length - 1), 1)) {
    const runAt = (now: number): { realm: Realm; saver: Saver; snapshot: Snapshot } => {
      const interpreter = new Interpreter(program, new Realm(now));
      for (at = 0; at < steps.length; at++) steps[at](interpreter);
      if (interpreter.realm.isChanged) impure();
      const saver = new Saver(interpreter);
      return { realm: interpreter.realm, saver, snapshot: saver.saveAll() };
    };
    try {
      const { realm, saver, snapshot } = runAt(TIMES[0]);
      if (!realm.hasReadClock || isDeepStrictEqual(saver.primitives, runAt(TIMES[1]).saver.primitives)) return snapshot;
    } catch {
      // The package throws, or does what must wait. Either way it will do so when the program runs.
    }
  }
  return new Map();
}
