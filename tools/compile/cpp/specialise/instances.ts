/**
 * Chooses the instance for a call. Calls whose arguments have the same kinds and shapes share one, as with a template.
 * A function that returns what it has made gets one for each call site, so that its results can differ in type.
 */
import type { Closure, Fn, Implicit, Variable } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { constantOf, includes, isConstant, join, only, opened, Slot, Trait, type Type } from "../ir/types.ts";
import { type Analysis, type CallSite, type Family, Instance } from "./analysis.ts";
import type { Frame } from "./frame.ts";
import { isLikelyConstructor, isMegamorphic, isShared } from "./megamorphic.ts";

/**
 * How many instances a function of the program's gets for its call sites, and how many in all. The prelude's get more.
 */
const MOST_COPIES = 12;
const MOST_INSTANCES = 40;
const PRELUDE_FACTOR = 25;

/** How often a function that asks for its arguments' kinds may call itself with other ones. */
const DEEPEST_RECURSION = 6;

/** The variables of a generic function that a call gives values, and what each is. */
export function inputsOf(fn: Fn): [Implicit | number, Variable][] {
  const entries = [...fn.implicit];
  return [
    ...entries.filter(([input]) => input === "this"),
    ...fn.parameters.entries(),
    ...entries.filter(([input]) => input !== "this"),
  ];
}

function keyOf(type: Type, withConstants: boolean): string {
  const shapes = type.shapes.map((shape) => shape.find().id);
  const constants = withConstants
    ? `${type.open} ${type.traits} ${type.constants.map(String)}`
    : type.traits & Trait.Fraction;
  return `${type.kinds} ${shapes} ${type.closures.map(({ id }) => id)} ${constants}`;
}

/** Classes and prototypes are kept apart even so. Among other values they would bring in all their methods. */
function coarseKeyOf({ closures }: Type): string {
  return `${closures.some((one) => one.kind === K.SINGLETON ? one.record!.is("classy") : isLikelyConstructor(one))}`;
}

function isPackage({ source }: Closure): boolean {
  return source.place.module.origin === "package";
}

/** Whether a type has something that was made after `instance`. */
export function isYoungerThan({ shapes, closures }: Type, instance: Instance): boolean {
  return shapes.some((shape) => shape.find().id > instance.birth) ||
    closures.some(({ id, isStatic }) => !isStatic && id > instance.code.id);
}

/** The instance of `closure` that this point of the frame calls with arguments of these types. */
export function instanceFor(f: Frame, closure: Closure, given: Type[], count: number): Instance {
  const isPrelude = closure.source.place.module.origin === "prelude";
  const name = f.site(closure.id);
  const site = f.instance.sites.get(name) ?? { types: [] };
  f.instance.sites.set(name, site);
  // A site's types only grow, so that a run that starts from smaller ones does not make instances for those.
  const types = given.map((type, i) => {
    const passed = isPrelude || isPackage(closure) ? type : opened(type, K.NUMBER | K.BIGINT);
    return site.types[i] ? join(site.types[i], passed) : passed;
  });
  const width = types.filter((type) => isMegamorphic(f, type)).length;
  if (!site.instance || width !== site.width || types.some((type, i) => type !== site.types[i])) {
    site.width = width;
    site.types = types;
    connect(site, choose(f, closure, site, isPrelude, count));
  }
  return site.instance!;
}

/**
 * Instances that were made for different shapes are the same once those have merged. This moves the calls of each to
 * the first, and says whether there were any.
 */
export function mergeTwins(analysis: Analysis, called: Set<Instance>): boolean {
  const firsts = new Map<Closure | undefined, Map<string, Instance>>();
  const twins = new Map<Instance | undefined, Instance>();
  for (const instance of called) {
    const { closure, source, inputs } = instance;
    if (source.place.module.origin === "prelude" || !closure || analysis.factories.has(source)) continue;
    const key = inputs.map(({ type }) => keyOf(type, isPackage(closure))).join(";");
    const known = firsts.get(closure) ?? firsts.set(closure, new Map()).get(closure)!;
    if (known.has(key)) twins.set(instance, known.get(key)!);
    else known.set(key, instance);
  }
  for (const caller of called) {
    for (const site of caller.sites.values().filter(({ instance }) => twins.has(instance))) {
      connect(site, twins.get(site.instance)!);
      caller.invalidate();
    }
  }
  return twins.size > 0;
}

function connect(site: CallSite, instance: Instance): void {
  if (site.instance) site.instance.users--;
  (site.instance = instance).users++;
  site.types.forEach((type, i) => (instance.inputs[i] ??= new Slot()).add(type));
}

function choose(f: Frame, closure: Closure, site: CallSite, isPrelude: boolean, count: number): Instance {
  const { analysis } = f;
  const { source } = closure;
  const family: Family = analysis.families.get(closure) ?? { byKey: new Map(), size: 0 };
  analysis.families.set(closure, family);
  if (isShared(source)) {
    const name = constantOf(site.types[0]);
    const key = `${typeof name === "string" && name} ${count} ${site.types.slice(1).map(coarseKeyOf)}`;
    return family.byKey.get(key) ??
      family.byKey.set(key, new Instance(analysis, source, closure, f.instance)).get(key)!;
  }
  const isWide = site.types.map((type) => isMegamorphic(f, type));
  const origin = f.isPrelude ? f.instance.origin : f.source?.id ?? 0;
  const callbacks = site.types.map(({ closures }) => closures.map((one) => one.source.id));
  const signature = `${callbacks.join(";")} ${isPrelude ? `${origin} ${Math.min(count, DEEPEST_RECURSION)}` : ""}`;

  const ancestors = new Set([f.instance]);
  for (const { caller, closure } of ancestors) {
    for (const outer of [closure && analysis.makers.get(closure), caller]) if (outer) ancestors.add(outer);
  }
  const callers = [...ancestors].filter((outer) => outer.closure === closure && outer.signature === signature);
  // A recursion that passes on what it makes would otherwise need ever new instances.
  const fillsDefault = callers.length === 1 &&
    callers[0].inputs.some(({ type }, i) => type.kinds === K.UNDEFINED && site.types[i].kinds & ~K.UNDEFINED);
  const counts = isPackage(closure) && callers.length === 1 &&
    callers[0].inputs.some(({ type }, i) =>
      isConstant(type) && isConstant(site.types[i]) && !includes(type, site.types[i])
    );
  const descends = (isPrelude || source.testsKinds || fillsDefault || counts) && callers.length < DEEPEST_RECURSION &&
    !site.types.some((type) =>
      callers.length && isYoungerThan(only(type, ~(K.FUNCTION | K.SINGLETON)), callers.at(-1)!)
    );
  if (callers.length && !descends && !isWide.includes(true)) return callers[0];

  const factor = isPrelude ? PRELUDE_FACTOR : 1;
  const isSingle = source.isOnce || source.isCoroutine;
  const exactKey = isSingle
    ? ""
    : site.types.map((type, i) =>
      isWide[isPrelude ? i : isWide.indexOf(true)]
        ? coarseKeyOf(type)
        : keyOf(type, isPrelude || (isPackage(closure) && !analysis.isThrifty))
    ).join(";");
  const old = site.instance;
  const isCopied = analysis.factories.has(source) && !callers.length && !isSingle && !isWide.includes(true) &&
    family.size < MOST_COPIES * factor;
  const shared = family.byKey.get(exactKey);
  if (shared && (!isCopied || shared === old)) return shared;
  let instance = old?.users === 1 && old.caller === f.instance ? old : undefined;
  if (instance && family.byKey.get(instance.key) === instance) family.byKey.delete(instance.key);
  const key = instance ||
      family.size < MOST_INSTANCES * factor
    ? exactKey
    : "any";
  if (key === "any" && family.byKey.has(key)) return family.byKey.get(key)!;
  if (!instance) family.size++;
  instance = Object.assign(instance ?? new Instance(analysis, source, closure, f.instance, origin), { key, signature });
  if (!shared) family.byKey.set(key, instance);
  return instance;
}
