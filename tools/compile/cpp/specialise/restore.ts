/**
 * Specialises the heap of a snapshot. Each object that the program reaches gets an instance of its own, which makes it
 * before the program's own modules run.
 */
import { Closure, closureConstant, Fn, type Instruction, type Place, type Scope, type Variable } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { shapeOf } from "../ir/types.ts";
import { REQUIRE } from "../lower/imports.ts";
import { nodePath } from "../lower/sources.ts";
import {
  type Origin,
  type Saved,
  SavedObject,
  type SavedProperty,
  type SavedScope,
  type Snapshot,
} from "../snapshot/snapshot.ts";
import { type Analysis, Instance } from "./analysis.ts";
import { arrayOf } from "./arrays.ts";
import { callMethod, construct } from "./calls.ts";
import type { Frame } from "./frame.ts";
import { withRecord } from "./functions.ts";
import { callPrelude, globalValue, importValue } from "./modules.ts";
import { asSingleton, newObject } from "./objects.ts";
import { define, get } from "./properties.ts";
import { assign, read } from "./variables.ts";

function isBuiltIn(value: Saved, ...names: string[]): boolean {
  return value instanceof SavedObject && value.origin.form === "builtIn" && `${value.origin.path}` === `${names}`;
}

/** What the program has reached of a snapshot. */
export class Restorer {
  /** The instance that makes each object and each variable, and those that must run before it. */
  private readonly makers = new Map<object, Instance>();
  private readonly needs = new Map<Instance, Set<Instance>>();
  private readonly globals = new Map<SavedObject, Variable>();
  private readonly closures = new Map<SavedObject, Closure>();
  private readonly scopes = new Map<SavedScope, Scope>();
  private readonly saved = new Map<Scope, SavedScope>();

  constructor(private readonly analysis: Analysis, snapshot: Snapshot) {
    for (const scope of snapshot.values()) this.scopeFor(scope);
  }

  /** The instances, in an order in which they can run. */
  get inOrder(): Set<Instance> {
    const order = new Set<Instance>();
    const visit = (maker: Instance): void => {
      if (!order.has(maker)) this.needs.get(maker)!.forEach(visit);
      order.add(maker);
    };
    this.makers.forEach(visit);
    return order;
  }

  /** The value of a captured variable, if it is the snapshot's and never changes. One that may is given its first. */
  variable(f: Frame, source: Variable): Instruction | undefined {
    const saved = this.saved.get(this.analysis.scopeFor(f.instance, source.scope!));
    if (!saved || !source.isChangedInside) return saved && this.value(f, saved.values.get(source));
    const cell = this.analysis.cellFor(f.instance, source);
    this.maker(cell, source.name, f.place, (g) => assign(g, cell, this.value(g, saved.values.get(source))));
  }

  private scopeFor(saved: SavedScope): Scope {
    if (!this.scopes.has(saved)) {
      this.scopes.set(saved, this.analysis.globalScope(saved.source, saved.parent && this.scopeFor(saved.parent)));
      this.saved.set(this.scopes.get(saved)!, saved);
    }
    return this.scopes.get(saved)!;
  }

  private maker(made: object, name: string, place: Place, build: (f: Frame) => void, isUrgent = true): Instance {
    if (!this.makers.has(made)) {
      const source = Object.assign(new Fn(`restore_${name}`, place, undefined), { isOnce: true });
      const maker = Object.assign(new Instance(this.analysis, source), { build });
      this.makers.set(made, maker);
      this.needs.set(maker, new Set());
      maker.invalidate();
      this.analysis.startedMore.changed();
    }
    if (isUrgent) this.analysis.run(this.makers.get(made)!, true);
    return this.makers.get(made)!;
  }

  private value(f: Frame, saved: Saved): Instruction {
    if (!(saved instanceof SavedObject)) return f.constant(saved);
    if (saved.origin.form === "function") return this.function(f, saved, saved.origin);
    const global = this.globals.get(saved) ?? this.globals.set(saved, this.analysis.newGlobal("saved")).get(saved)!;
    const maker = this.maker(saved, "object", f.place, (g) => {
      const made = this.make(g, saved.origin);
      const isSentinel = saved.origin.form === "object" && !saved.properties.length;
      const object = isSentinel || (saved.isPrototype && saved.origin.form === "object") ? asSingleton(g, made) : made;
      this.fill(g, object, saved, saved.properties);
      assign(g, global, object);
    });
    this.needs.get(f.instance)?.add(maker);
    return read(f, global);
  }

  /** A function is a constant, so nothing waits for its properties but a function that inherits them. */
  private function(
    f: Frame,
    saved: SavedObject,
    { source, scope, parent }: Origin & { form: "function" },
  ): Instruction {
    if (!this.closures.has(saved)) this.closures.set(saved, new Closure(source, this.scopeFor(scope), true));
    const closure = this.closures.get(saved)!;
    const isHeir = !isBuiltIn(parent, "Function", "prototype");
    if (isHeir || saved.restriction || saved.properties.some(({ key }) => key !== "prototype")) {
      closure.needsRecord.set();
    }
    this.maker(saved, source.name, source.place, (g) => {
      if (!closure.needsRecord.isSet) return;
      const inherited = isHeir ? this.value(g, parent) : undefined;
      if (isHeir && parent) this.needs.get(g.instance)!.add(this.makers.get(parent as SavedObject)!);
      const isWanted = ({ key }: SavedProperty): boolean => key !== "prototype" || closure.needsPrototype.isSet;
      this.fill(g, withRecord(g, closure, inherited), saved, saved.properties.filter(isWanted));
    }, !this.needs.has(f.instance));
    return closureConstant(closure, f.place);
  }

  private make(f: Frame, origin: Origin): Instruction {
    if (origin.form === "builtIn") {
      const [name, ...keys] = origin.path;
      const root = name.startsWith("node:") ? importValue(f, nodePath(name), REQUIRE) : globalValue(f, name);
      return keys.reduce((holder, key) => get(f, holder, f.constant(key)), root);
    }
    if (origin.form === "time") return callMethod(f, globalValue(f, "Date"), "now");
    if (origin.form === "object") {
      if (isBuiltIn(origin.prototype, "Object", "prototype")) return newObject(f, "Object", "");
      const object = newObject(f, this.value(f, origin.prototype), "");
      if (origin.prototype) shapeOf(object.type, K.OBJECT).become("classy");
      return object;
    }
    const { items: saved, constructor } = origin as Origin & { form: "new" };
    const items = saved.map((item) => this.value(f, item));
    if (origin.form === "array") return arrayOf(f, items);
    const newTarget = this.value(f, constructor);
    return construct(f, newTarget, { items, newTarget });
  }

  private fill(f: Frame, object: Instruction, saved: SavedObject, properties: SavedProperty[]): void {
    f.withCases(() => {
      for (const property of properties) f.inCase(property.key, () => this.define(f, object, saved, property));
      return object;
    });
    if (saved.restriction) callMethod(f, globalValue(f, "Object"), saved.restriction, object);
  }

  private define(f: Frame, object: Instruction, saved: SavedObject, property: SavedProperty, isDue = false): void {
    const { key, attributes: { enumerable, configurable, writable } } = property;
    const waits = property.isLate && !isDue;
    // Until then undefined keeps its place among the keys.
    if (waits) {
      this.maker(property, key, f.place, (g) => this.define(g, this.value(g, saved), saved, property, true), false);
    }
    const [name, values] = [f.constant(key), property.values.map((value) => this.value(f, waits ? undefined : value))];
    const isRestricted = saved.restriction === "freeze" || (key === "prototype" && saved.origin.form === "function");
    if (values.length > 1) {
      const flags = [enumerable, configurable].map((flag) => f.constant(flag));
      define(f, object, name, callPrelude(f, "accessor", name, ...values, ...flags), !enumerable);
    } else if (isRestricted || (writable && configurable)) define(f, object, name, values[0], !enumerable);
    else {
      const flags = [writable, enumerable, configurable].map((flag) => f.constant(flag));
      callPrelude(f, "defineField", object, name, values[0], ...flags);
    }
  }
}
