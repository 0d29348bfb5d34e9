/** What the functions of one program share while they are emitted: globals, the records of scopes, and each other. */
import { type Closure, type Fn, type Instruction, type Place, type Scope, type Variable } from "../ir/ir.ts";
import { recursiveAmong, walk } from "../ir/walk.ts";
import { recordAround } from "../passes/scopes.ts";
import type { Ranges } from "../ranges/ranges.ts";
import { Constants } from "./constants.ts";
import { Footprints } from "./effects.ts";
import { findLocal } from "./escapes.ts";
import { freeName } from "./names.ts";
import { addDeclaration, type Declaration } from "./declarations.ts";
import { Layout, mayPoint, type Representation } from "./representation.ts";

/** How to emit a program. */
export interface EmitOptions {
  /** Whether it has a handler. */
  catches: boolean;
  /** Whether to warn of the numbers on which the engines differ. */
  warns: boolean;
  /** The names of declared object types, by their sorted keys. */
  typeNames: Map<string, string>;
}

/** The record of a scope, or the frame of a coroutine. */
export interface Record {
  declaration: Declaration;
  names: Map<Variable, string>;
  /** For a scope, the next record outwards, if something needs it. */
  outer?: Scope;
}

/** Whether a place is in code that the user did not write. */
export function isBorrowed({ module }: Place): boolean {
  return module.origin !== "user";
}

/** The state of emitting one program. */
export class Emission {
  readonly layout: Layout;
  readonly footprints: Footprints;
  readonly recursive: Set<Fn>;
  readonly constants: Constants;
  /** What lies on the stack. */
  readonly local: Set<Instruction | Scope>;
  /** The functions that have been mentioned. Going through it also finds those that are added meanwhile. */
  readonly functions: Map<Fn, Declaration> = new Map();
  readonly frames: Map<Closure, { fn: Fn; declaration: Declaration }> = new Map();
  /** The functions that are given their caller's line, so that an error in them can name the user's. */
  readonly takesLine: Set<Fn> = new Set();
  /** The scopes outside itself that each function needs, and that the functions of each closure do. */
  private readonly needs = new Map<Fn | Closure, Set<Scope>>();
  private readonly linked = new Set<Scope>();
  private readonly globals = new Map<Variable, Declaration>();
  private readonly records = new Map<Scope, Record>();
  private readonly codes = new Map<Closure, number>();

  constructor(all: Fn[], ranges: Ranges, readonly declarations: Declaration[], readonly options: EmitOptions) {
    this.layout = new Layout(all, ranges, declarations, options.typeNames);
    this.footprints = new Footprints(all, options.catches, this.layout.inlined);
    [this.recursive, this.constants] = [recursiveAmong(all), new Constants(this, all)];
    this.local = findLocal(all, this.layout.inlined);
    for (const fn of all.filter(({ isCoroutine }) => isCoroutine)) {
      this.frames.set(fn.closure!, { fn, declaration: addDeclaration(declarations, "struct", `${fn.name}_frame`) });
    }
    for (let size = -1; size < this.knowledge();) {
      size = this.knowledge();
      all.forEach((fn) => this.learnNeeds(fn));
    }
  }

  functionToken(fn: Fn): string {
    if (!this.functions.has(fn)) {
      this.functions.set(fn, addDeclaration(this.declarations, "function", fn.name, fn.comments));
    }
    return this.functions.get(fn)!.token;
  }

  /** The number by which a `Function` tells its closure. */
  codeOf(closure: Closure): number {
    return this.codes.get(closure) ?? this.codes.set(closure, this.codes.size).get(closure)!;
  }

  /** The scope whose record a function is given, or that a value of a closure points to; if it needs one. */
  scopeOf(what: Fn | Closure): Scope | undefined {
    return this.needs.get(what)?.size ? recordAround("source" in what ? what.scope : what.closure!.scope) : undefined;
  }

  ofVariable(variable: Variable): Representation {
    return this.layout.of(variable.slot.type, variable);
  }

  /** A global. With `value`, it is a constant. */
  global(variable: Variable, value?: string): string {
    if (!this.globals.has(variable)) {
      const as = this.ofVariable(variable);
      const declaration = addDeclaration(
        this.declarations,
        value ? "constant" : "global",
        variable.name,
        value ? variable.comments : [],
      );
      declaration.lines = [{
        text: value ? `constexpr ${as.cpp} ${declaration.token} = ${value};` : `${as.cpp} ${declaration.token};`,
      }];
      this.globals.set(variable, Object.assign(declaration, { isRoot: !value && mayPoint(as) }));
    }
    return this.globals.get(variable)!.token;
  }

  record(scope: Scope): Record {
    const known = this.records.get(scope);
    if (known) return known;
    const declaration = addDeclaration(this.declarations, "struct", "Captured");
    const record: Record = {
      declaration,
      names: new Map(),
      outer: this.linked.has(scope) ? recordAround(scope.parent) : undefined,
    };
    this.records.set(scope, record);
    const lines = record.outer ? [`${this.record(record.outer).declaration.token}* outer;`] : [];
    declaration.locals.add("outer");
    for (const variable of scope.captured) {
      const name = freeName(variable.name, (one) => declaration.locals.has(one));
      declaration.locals.add(name);
      record.names.set(variable, name);
      lines.push(`${this.ofVariable(variable).cpp} ${name};`);
    }
    declaration.lines = [`struct ${declaration.token} {`, ...lines, "};"].map((text) => ({ text }));
    return record;
  }

  private knowledge(): number {
    return this.needs.values().reduce((size, scopes) => size + scopes.size, this.takesLine.size);
  }

  private learnNeeds(fn: Fn): void {
    const entered = new Set<Scope>();
    const need = (scope: Scope): void => {
      if (entered.has(scope) || !fn.closure) return;
      for (const what of [fn, fn.closure]) this.needs.get(what)?.add(scope) ?? this.needs.set(what, new Set([scope]));
      for (let inner = recordAround(fn.closure.scope); inner && inner !== scope; inner = recordAround(inner.parent)) {
        this.linked.add(inner);
      }
    };
    walk(fn.body, ({ op, key, scope, variable, closure, target }) => {
      if (op === "enter") entered.add(scope!);
      if (op === "enter" && this.linked.has(scope!) && recordAround(scope!.parent)) need(recordAround(scope!.parent)!);
      if (variable?.isCaptured && !variable.scope!.isGlobal) need(variable.scope!);
      if (op === "closure" && this.scopeOf(closure!)) {
        [this.scopeOf(closure!)!, ...this.needs.get(closure!)!].forEach(need);
      }
      const throws = op === "checked" || op === "throw" || op === "noteThrow" || (op === "primitive" && key === "fail");
      if (isBorrowed(fn.place) && !fn.isOnce && (throws || (op === "call" && this.takesLine.has(target!)))) {
        this.takesLine.add(fn);
      }
    });
  }
}
