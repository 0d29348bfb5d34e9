/** Follows chains of prototypes at compile time. An object needs a tag only if its shape has several prototypes. */
import { type Closure, closureConstant, type Instruction } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { BOOLEAN, ofShape, type Prototype, Shape, shapeOf, Trait } from "../ir/types.ts";
import { byClosure } from "./calls.ts";
import { fail } from "./errors.ts";
import { type Build, type Frame, UNREACHABLE } from "./frame.ts";
import { isHidden, type Key } from "./keys.ts";
import { callPrelude, globalValue } from "./modules.ts";
import { findOwn, type Holder, holding, isAlwaysOwn, ownKinds } from "./objects.ts";
import { equal } from "./operators.ts";
import { get, mayFind } from "./properties.ts";
import { read } from "./variables.ts";

/** The slot of a function's record that holds the function. */
export const FUNCTION_SLOT: string = K.slotKey("function");

/** The class whose prototype the values of a kind have. */
function classOf(kind: number): string {
  if (kind === K.BIGINT) return "BigInt";
  return K.kindName(kind).replace(/^./, (letter) => letter.toUpperCase());
}

/** The object that holds the properties of a function or a singleton. */
export function recordOf(f: Frame, value: Instruction, closure: Closure): Holder {
  closure.needsRecord.set();
  const shape = (closure.record ??= new Shape(`${closure.source.declaredName}_statics`)).root;
  // The function's maker has yet to run again, and make it.
  if (!shape.singleton && !shape.fields.has(FUNCTION_SLOT)) throw UNREACHABLE;
  return {
    shape,
    object: () =>
      closure.isStatic ? read(f, shape.global!) : f.add("record", [value], ofShape(K.OBJECT, shape), { closure }),
  };
}

/**
 * Builds `handle` for the holder of each kind and function that `value` may be. For one that has none, it gets the
 * name of the class whose prototype that has; unless `creates` asks for a holder to be made.
 */
export function holderOf(
  f: Frame,
  value: Instruction,
  creates: boolean,
  handle: (holder: Holder | string, value: Instruction) => Instruction | void,
): Instruction {
  return f.dispatch(value, (part, kind) => {
    if (kind === K.OBJECT) return handle(holding(part), part);
    if (part.type.closures.some(({ needsRecord }) => creates || needsRecord.isSet)) {
      return byClosure(
        f,
        part,
        (one, closure) => handle(creates || closure.needsRecord.isSet ? recordOf(f, one, closure) : "Function", one),
      );
    }
    if (kind === K.ARRAY && (creates || shapeOf(part.type, kind).extension)) {
      shapeOf(part.type, kind).asList();
      const shape = shapeOf(part.type, kind).extend(newExtension);
      return handle({ shape, object: () => f.add("extension", [part], ofShape(K.OBJECT, shape)) }, part);
    }
    if (creates) f.refuse("a typed array is given a property or a subclass; keep it in an object");
    return handle(classOf(kind), part);
  });
}

function newExtension(): Shape {
  const shape = new Shape("Properties");
  shape.addPrototype("Array");
  shape.become("lazy");
  shape.become("plural");
  return shape;
}

/** What an object with this prototype links to, and the pointer that it keeps if the link alone does not tell. */
export function prototypeLink(f: Frame, prototype: Instruction): [Prototype, Instruction] {
  const { kinds, closures } = prototype.type;
  if (kinds === K.NULL) return [null, prototype];
  if (kinds !== K.OBJECT && !closures.length) f.refuse("an array is made a prototype; extend `Array`");
  const holder = kinds === K.OBJECT ? holding(prototype) : recordOf(f, prototype, closures[0]);
  holder.shape.become("classy");
  return [holder.shape, holder.object()];
}

/** The shape of a link. The prelude's class of a name is loaded now, if it has not been. */
function linkedShape(f: Frame, link: string | Shape): Shape {
  if (link instanceof Shape) return link;
  const { slot } = f.analysis.builtInPrototype(link);
  if (!slot.type.kinds) f.region(f.environment, () => globalValue(f, link));
  if (!slot.type.kinds) throw UNREACHABLE;
  return shapeOf(slot.type, K.OBJECT);
}

/** The shapes on the chains that start at some links; with `key`, only up to where that is certain to be found. */
export function chainsFrom(f: Frame, links: Prototype[], withBuiltIns = true, key?: Key): Set<Shape> {
  const shapes = new Set<Shape>();
  const add = (link: Prototype): void =>
    void (link && (withBuiltIns || link instanceof Shape) && shapes.add(linkedShape(f, link)));
  links.forEach(add);
  for (const shape of shapes) if (!key || !isAlwaysOwn(shape, key)) shape.prototypes.forEach(add);
  return shapes;
}

/** The shape of the prototype of one of the prelude's classes, if the program has reached that. */
export function reachedPrototype(f: Frame, name: string): Shape | undefined {
  const { type } = f.analysis.builtInPrototype(name).slot;
  return type.kinds ? shapeOf(type, K.OBJECT) : undefined;
}

/** Whether the program puts an item on a built-in prototype, where it shows through the holes of every array. */
export function inheritsItems(f: Frame): boolean {
  return ["Array", "Object"].some((name) => reachedPrototype(f, name)?.is("numbered"));
}

/** The kinds that an inherited property with this key may hold. */
export function inheritedKinds(f: Frame, links: Prototype[], key: Key): number {
  const mayBeBuiltIn = key.text
    ? key.text.type.traits & Trait.Name
    : key.index
    ? inheritsItems(f)
    : !isHidden(key.name);
  let kinds = 0;
  for (const shape of chainsFrom(f, links, !!mayBeBuiltIn, key)) {
    if (key.name !== undefined) shape.field(key.name);
    kinds |= ownKinds(shape, key);
  }
  return kinds;
}

/** Builds `handle` for each of `links` that an object's prototype may be, and `otherwise` for its other ones. */
export function byPrototype(
  f: Frame,
  holder: Holder | string,
  links: Prototype[],
  handle: (prototype: Holder, link: Shape | string) => Instruction | void,
  otherwise: Build,
): Instruction {
  const take = (link: Shape | string): Instruction =>
    f.inCase(link instanceof Shape ? link.id : link, () => {
      const shape = linkedShape(f, link);
      const object = (): Instruction => {
        if (typeof link === "string") return read(f, f.analysis.builtInPrototype(link));
        if (!shape.is("plural") && shape.root.global) return read(f, shape.root.global);
        return f.add("getPrototype", [(holder as Holder).object()], ofShape(K.OBJECT, shape));
      };
      return handle({ shape, object }, link);
    });
  const count = linksOf(holder).length;
  const from = (i: number): Instruction => {
    const link = links[i];
    if (!link) return i < links.length ? from(i + 1) : f.inCase("", otherwise);
    if (i === count - 1 && !links.includes(null)) return take(link);
    return f.branch(
      f.add("hasPrototype", [(holder as Holder).object()], BOOLEAN, { prototypes: [link] }),
      () => take(link),
      () => from(i + 1),
    );
  };
  return f.withCases(() => from(0));
}

/** The prototypes that a holder may have. */
export function linksOf(holder: Holder | string): Prototype[] {
  return typeof holder === "string" ? [holder] : holder.shape.prototypes;
}

/** Whether a shape may be on its own chain, so that no amount of unrolling gets to the end. */
export function isCircular(f: Frame, shape: Shape): boolean {
  return chainsFrom(f, shape.prototypes).has(shape.root);
}

/** `Object.getPrototypeOf`. With `handle`, it builds that for each prototype by itself, so that they do not merge. */
export function prototypeOf(
  f: Frame,
  value: Instruction,
  handle = (prototype: Instruction): Instruction => prototype,
): Instruction {
  return holderOf(
    f,
    value,
    false,
    (holder) =>
      byPrototype(
        f,
        holder,
        linksOf(holder),
        (prototype) => handle(valueOfHolder(f, prototype)),
        () => handle(f.constant(null)),
      ),
  );
}

/** The value whose properties a prototype holds. */
export function valueOfHolder(f: Frame, holder: Holder): Instruction {
  const { singleton, fields } = holder.shape.root;
  if (singleton) return closureConstant(singleton, f.place);
  return fields.has(FUNCTION_SLOT) ? findOwn(f, holder, { name: FUNCTION_SLOT }, {}) : holder.object();
}

/** `value instanceof target`. */
export function instanceOf(f: Frame, value: Instruction, target: Instruction): Instruction {
  return f.dispatch(target, (part, kind) => {
    if (kind & K.PRIMITIVE) fail(f, "TypeError", "Right-hand side of 'instanceof' is not callable");
    const hook = { name: `${K.SYMBOL_MARK}Symbol.hasInstance` };
    const test = (one: Instruction): Instruction => {
      if (kind !== K.FUNCTION || mayFind(f, one, hook, false)) return callPrelude(f, "instanceOf", value, one);
      const isInstance = (object: Instruction): Instruction =>
        holderOf(f, get(f, one, f.constant("prototype")), false, (ancestor, { type }) => {
          if (type.kinds & K.PRIMITIVE) fail(f, "TypeError", "Function has non-object prototype in instanceof check");
          if (typeof ancestor === "string") return f.constant(false);
          return holderOf(f, object, false, (holder) => inherits(f, holder, ancestor));
        });
      return f.dispatch(value, (object, kinds) => kinds & K.PRIMITIVE ? f.constant(false) : isInstance(object), [
        K.PRIMITIVE,
        K.ANY,
      ]);
    };
    return kind === K.FUNCTION ? byClosure(f, part, test) : test(part);
  });
}

function inherits(f: Frame, holder: Holder | string, ancestor: Holder): Instruction {
  const wanted = ancestor.shape.root;
  const links = linksOf(holder).filter((link) => chainsFrom(f, [link]).has(wanted));
  return byPrototype(f, holder, links, (prototype) => {
    const further = (): Instruction =>
      isCircular(f, prototype.shape)
        ? callPrelude(f, "inherits", valueOfHolder(f, prototype), valueOfHolder(f, ancestor))
        : inherits(f, prototype, ancestor);
    if (prototype.shape.root !== wanted) return further();
    const isIt = wanted.is("plural") ? equal(f, prototype.object(), ancestor.object()) : f.constant(true);
    return f.branch(isIt, () => f.constant(true), further);
  }, () => f.constant(false));
}
