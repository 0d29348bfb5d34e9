/** Runs generic IR on real values. Whatever it does not know how to do is left for when the program runs. */
// deno-lint-ignore-file no-explicit-any
import { type Block, type Fn, type Instruction, type Label, type Scope, Variable } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { FOLDS } from "../ir/operators.ts";
import { REQUIRE } from "../lower/imports.ts";
import type { LoweredModule, Program } from "../lower/program.ts";
import { nodeNameOf, preludePath } from "../lower/sources.ts";
import { Impure, impure, isObject, type Realm } from "./realm.ts";

/** The variables of one entry into a scope. */
export interface Environment {
  scope: Scope;
  parent?: Environment;
  values: Map<Variable, any>;
}

/** One call of a function. */
interface Activation {
  values: Map<Instruction, any>;
  /** The latest entry into each scope that it can see. */
  environments: Map<Scope, Environment>;
  caught?: unknown;
}

/** How a block is left early. A return has no label. */
class Jump {
  constructor(readonly op: string, readonly label?: Label, readonly value?: unknown) {}
}

/** What the prelude's `accessor` gives. */
class Accessor {
  constructor(readonly get: any, readonly set: any) {}
}

/** Lodash takes a twentieth of this. */
const MOST_STEPS = 2_000_000;

const HOLE = Symbol();

const UNARY: Record<string, (value: any) => unknown> = {
  "+": (value) => +value,
  "-": (value) => -value,
  "~": (value) => ~value,
  "++": (value) => ++value,
  "--": (value) => --value,
  numeric: (value) => value++,
  typeof: (value) => typeof value,
  string: (value) => `${value}`,
  key: (value) => isObject(value) ? impure() : value,
};

function kindOf(value: unknown): number {
  return value === null ? K.NULL : typeof value === "object" ? K.OBJECT : K.TYPEOF.get(typeof value)!;
}

function define(object: object, key: any, value: unknown, enumerable: boolean): void {
  // A private field would be listed among the others.
  if (enumerable && typeof key === "string" && key[0] === K.HIDDEN_MARK) impure();
  const held = value instanceof Accessor ? { ...value } : { value, writable: true };
  Object.defineProperty(object, key, { ...held, enumerable, configurable: true });
}

/** The state of the modules that have run. */
export class Interpreter {
  /** The code and the environment of each function that has been made. */
  readonly closures: Map<unknown, { source: Fn; environment: Environment }> = new Map();
  readonly modules: Map<LoweredModule, Environment> = new Map();
  private steps = 0;

  /** The exports of the prelude's `operations.ts` that it has its own version of. */
  private readonly operations: Record<string, (...items: any[]) => unknown> = {
    accessor: (_, get, set) => new Accessor(get, set),
    newRegExp: (source, flags) => new this.realm.global.RegExp(source, flags),
    restOf: (items, first) => this.arrayOf(items.slice(first)),
    requireObject: (value) => value ?? impure(),
    forInKeys: (object) => {
      const keys = [];
      for (const key in object) keys.push(key);
      return keys;
    },
  };

  constructor(private readonly program: Program, readonly realm: Realm) {}

  /** Runs a module's statements. Those of CommonJS then wait to be required. */
  start(module: LoweredModule): void {
    const environment = { scope: module.main.body.instructions[0].scope!, values: new Map() };
    this.modules.set(module, environment);
    this.invoke(module.main, environment);
  }

  /** An export of the module at `path`, or without a key all of them. */
  import(path: string, key?: string): any {
    if (path === preludePath("operations")) return this.operations[key!] ?? impure();
    const module = this.program.module(path);
    const node = nodeNameOf(module.module);
    if (!node && !module.named.has(REQUIRE)) return (this.exportOf(module, key) ?? impure()).value;
    const exports = node ? this.realm.nodeModule(node) : this.exportOf(module, REQUIRE)!.value();
    return key === undefined || key === REQUIRE || key === "default" ? exports : exports[key];
  }

  private exportOf(module: LoweredModule, key = ""): { value: any } | undefined {
    const found = module.named.get(key);
    if (found instanceof Variable) return { value: this.read(this.modules.get(module) ?? impure(), found) };
    if (found) return "path" in found ? { value: this.import(found.path, found.key) } : impure();
    return module.starred.values().map((path) => this.exportOf(this.program.module(path), key)).find((one) => one);
  }

  private read({ values }: Environment, variable: Variable): unknown {
    return values.has(variable) || variable.startsAs === "undefined" ? values.get(variable) : impure();
  }

  private arrayOf(items: unknown[]): unknown[] {
    return this.realm.global.Array.from(items);
  }

  /** Runs a function's body, after its first instruction, which `own` stands for. */
  private invoke({ body }: Fn, own: Environment): unknown {
    const environments = new Map<Scope, Environment>();
    for (let outer: Environment | undefined = own; outer; outer = outer.parent) environments.set(outer.scope, outer);
    return this.run({ instructions: body.instructions.slice(1) }, { values: new Map(), environments })?.value;
  }

  private newClosure(source: Fn, environment: Environment): any {
    const { form, parameters, implicit, body, declaredName, length, isCoroutine } = source;
    const made = this.realm.newFunction((self, items, newTarget) => {
      if (isCoroutine || ((form === "class" || form === "derived") && !newTarget)) impure();
      const values = new Map<Variable, unknown>(parameters.map((parameter, i) => [parameter, items[i]]));
      const given = { this: self, newTarget, count: items.length, arguments: items };
      for (const [input, variable] of implicit) {
        values.set(variable, input === "rest" ? items.slice(parameters.length) : given[input]);
      }
      return this.invoke(source, { scope: body.instructions[0].scope!, parent: environment, values });
    }, form !== "arrow" && form !== "method");
    this.closures.set(made, { source, environment });
    return Object.defineProperties(made, { name: { value: declaredName }, length: { value: length } });
  }

  /** Runs a block, and says how it was left if that was not by its end. */
  private run({ instructions }: Block, call: Activation): Jump | undefined {
    for (const one of instructions) {
      if (this.steps++ > MOST_STEPS) impure();
      const value = one.blocks.length ? this.runBlocks(one, call) : this.evaluate(one, call);
      if (!this.realm.paths.has(value) && value instanceof Jump) return value;
      call.values.set(one, value);
    }
  }

  private valueOf(value: Instruction | undefined, call: Activation): any {
    return value?.op === "constant" ? value.constant : call.values.get(value!);
  }

  private runBlocks({ op, operands, blocks, label }: Instruction, call: Activation): unknown {
    const passedOn = (jump?: Jump): Jump | undefined => jump?.label === label ? undefined : jump;
    if (op === "if" || op === "closing") {
      const taken = blocks[op === "if" && !this.valueOf(operands[0], call) ? 1 : 0];
      return this.run(taken, call) ?? this.valueOf(taken.result, call);
    }
    if (op === "block") return passedOn(this.run(blocks[0], call));
    if (op === "try") {
      try {
        return this.run(blocks[0], call);
      } catch (thrown) {
        if (thrown instanceof Impure) throw thrown;
        call.caught = thrown;
        return this.run(blocks[1], call);
      }
    }
    for (;;) {
      let jump = this.run(blocks[0], call);
      if (jump || !this.valueOf(blocks[0].result, call) || this.steps++ > MOST_STEPS) {
        return this.steps > MOST_STEPS ? impure() : passedOn(jump);
      }
      jump = this.run(blocks[1], call);
      if (!jump || (jump.op === "continue" && jump.label === label)) jump = this.run(blocks[2], call);
      if (jump) return passedOn(jump);
    }
  }

  private evaluate(one: Instruction, call: Activation): unknown {
    const { op, key, variable, target } = one;
    const { global } = this.realm;
    const all = one.operands.flatMap((operand) =>
      operand.op === "spread" ? this.valueOf(operand, call) : [this.valueOf(operand, call)]
    );
    const [a, b, c] = all;
    switch (op) {
      case "load":
        return this.read(call.environments.get(variable!.scope!)!, variable!);
      case "initialise":
      case "store":
        return void call.environments.get(variable!.scope!)!.values.set(variable!, a);
      case "enter": {
        const scope = one.scope!;
        return void call.environments.set(scope, {
          scope,
          parent: call.environments.get(scope.parent!),
          values: new Map(),
        });
      }
      case "import":
        return this.import(one.path!, key);
      case "global":
        if (one.isTested) return key === "require" ? "function" : typeof Reflect.get(global, key!);
        return key! in global ? Reflect.get(global, key!) : impure();
      case "break":
      case "continue":
      case "return":
        return new Jump(op, one.label, a);
      case "throw":
        throw a;
      case "caught":
        return call.caught;
      case "is":
        return !!(kindOf(a) & one.kinds!);
      case "truthy":
        return !!a;
      case "not":
        return !a;
      case "concat":
        return all.map((part) => `${part}`).join("");
      case "unary":
        return UNARY[key!](a);
      case "binary":
        return FOLDS[key!](a, b);
      case "closure":
      case "newClass": {
        const made = this.newClosure(target!, call.environments.get(target!.outer!)!);
        if (all.length) Object.setPrototypeOf(Object.setPrototypeOf(made, a).prototype, a.prototype);
        return made;
      }
      case "call":
        return Reflect.apply(a, b, all.slice(2));
      case "construct":
      case "constructSuper":
        return Reflect.construct(a, all.slice(op === "construct" ? 2 : 3), b);
      case "constructed":
        return isObject(b) ? b : a;
      case "newObject":
        return new global.Object();
      case "newArray": {
        const array = this.arrayOf(all);
        all.forEach((item, i) => item === HOLE && delete array[i]);
        return array;
      }
      case "setPrototype":
        return Object.setPrototypeOf(a, b);
      case "filledArray":
        return new global.Array(a).fill(b);
      case "spread":
        return all.length ? [...a] : [HOLE];
      case "get":
        return all.length > 2 ? Reflect.get(a, b, c) : a[b];
      case "set":
        return key === "sloppy" ? Reflect.set(Object(a ?? impure()), b, c) : a[b] = c;
      case "define":
      case "declareField":
      case "defineMethod":
        return define(a, b, c, op !== "defineMethod");
      case "delete":
        return Reflect.deleteProperty(a, b) || (key === "sloppy" ? false : impure());
      case "in":
        return b in a;
      case "native":
        return key === "stillHas" ? b in Object(a) : impure();
      case "copyProperties":
        if (all.length > 2) impure();
        return Object.defineProperties(a, Object.getOwnPropertyDescriptors({ ...b }));
      case "unpack":
        return Array.isArray(a) ? a : impure();
      case "iterate":
        return { iterator: a[Symbol.iterator]() };
      case "firstPosition":
      case "nextPosition":
        return 0;
      case "hasMore":
        return !(a.step = a.iterator.next()).done;
      case "current":
        return a.step.value;
      case "close":
        return a.iterator?.return?.();
    }
    impure();
  }
}
