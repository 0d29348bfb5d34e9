/** A fresh set of JavaScript's built-ins, cut off from the world, for packages to start in. */
import process from "node:process";
import { createContext, runInContext } from "node:vm";

/** Thrown where a package does what must wait until the program runs. No `catch` of the package's sees it. */
export class Impure extends Error {}

/** Gives up on the snapshot. */
export function impure(): never {
  throw new Impure();
}

/** What a function does when it is called. */
export type Behaviour = (self: unknown, items: unknown[], newTarget?: unknown) => unknown;

/** The realm's own functions, with and without a `prototype`. */
const MAKERS = `"use strict"; [
  (run) => function (...items) { return run(this, items, new.target); },
  (run) => ({ method(...items) { return run(this, items); } }).method,
]`;

/** Their answers change from run to run, or they leave behind what cannot be read back. */
const GUARDED = [
  ...["Math.random", "Date", "Proxy", "WeakRef", "FinalizationRegistry"],
  ...["WeakMap.prototype.set", "WeakSet.prototype.add", "Promise.prototype.then"],
];

export function isObject(value: unknown): value is object {
  return Object(value) === value;
}

/** All that could be changed of an object. */
function stateOf(object: object): unknown[] {
  const properties = Reflect.ownKeys(object).map((key) =>
    [key, Object.getOwnPropertyDescriptor(object, key)!] as const
  );
  return [Object.getPrototypeOf(object), ...properties.flatMap(([key, held]) => [key, ...Object.values(held)])];
}

/** The built-ins. */
export class Realm {
  readonly global: typeof globalThis;
  /** The keys that lead to each built-in, the first of which names a global or a module of Node's. */
  readonly paths: Map<unknown, (string | symbol)[]> = new Map();
  hasReadClock = false;
  private readonly makers: ((run: Behaviour) => object)[];
  private readonly states = new Map<object, unknown[]>();
  private readonly references = new Map<object, object>();

  /** Its clock stands still at `now`. */
  constructor(readonly now: number) {
    const context = createContext({}, { codeGeneration: { strings: false } });
    const own = runInContext("globalThis", context);
    this.makers = runInContext(MAKERS, context);
    const global = this.global = new own.Object();
    for (const name of Object.getOwnPropertyNames(globalThis)) {
      const isItself = name === "globalThis" || name === "global" || name === "self";
      const get = (): unknown => this.reference(Reflect.get(globalThis, name), [name]);
      if (isItself || (name in own && name !== "console")) global[name] = isItself ? global : own[name];
      else Object.defineProperty(global, name, { get, set: impure });
    }
    global.Date.now = new Proxy(global.Date.now, { apply: () => (this.hasReadClock = true, now) });
    for (const path of GUARDED.map((name) => name.split("."))) {
      const [key, holder] = [path.pop()!, path.reduce((outer, name) => outer[name], global)];
      holder[key] = new Proxy(holder[key], { apply: impure, construct: impure });
    }
    this.paths.set(global, ["globalThis"]);
    for (const [builtIn, path] of this.paths as Map<object, (string | symbol)[]>) {
      this.states.set(builtIn, stateOf(builtIn));
      for (const key of Reflect.ownKeys(builtIn)) {
        const { value } = Object.getOwnPropertyDescriptor(builtIn, key)!;
        if (isObject(value) && !this.paths.has(value)) {
          this.paths.set(value, builtIn === global ? [key] : [...path, key]);
        }
      }
    }
  }

  /** Whether a built-in has been changed, as by a polyfill. */
  get isChanged(): boolean {
    return this.states.entries().some(([builtIn, before]) => {
      const now = stateOf(builtIn);
      return now.length !== before.length || now.some((part, i) => !Object.is(part, before[i]));
    });
  }

  newFunction(run: Behaviour, isConstructor: boolean): object {
    return this.makers[isConstructor ? 0 : 1](run);
  }

  nodeModule(name: string): unknown {
    return this.reference(process.getBuiltinModule(name), [`node:${name}`]);
  }

  /** Stands for a part of the host, such as `process`. It can be kept and its members named, but not used. */
  private reference(real: unknown, path: (string | symbol)[]): unknown {
    // Node has withdrawn `process.binding`, and whoever looks for it can do without.
    if (real === undefined || path[1] === "binding") return undefined;
    if (!isObject(real) || path[1] === "env") impure();
    if (!this.references.has(real)) {
      const get = (_: object, key: string | symbol): unknown => this.reference(Reflect.get(real, key), [...path, key]);
      const has = (_: object, key: string | symbol): boolean => key in real;
      const traps = new Proxy({}, { get: (_, trap) => trap === "get" ? get : trap === "has" ? has : impure });
      this.references.set(real, new Proxy(typeof real === "function" ? function () {} : {}, traps));
      this.paths.set(this.references.get(real), path);
    }
    return this.references.get(real);
  }
}
