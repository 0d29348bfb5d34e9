/** Specialises reading, writing, testing and deleting a property of any value. */
import type { Instruction } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import {
  ABSENT,
  BOOLEAN,
  constantOf,
  isConstant,
  MISSING,
  ofShape,
  type Prototype,
  REAL,
  type Shape,
  shapeIn,
  shapeOf,
  type Type,
  UNDEFINED,
} from "../ir/types.ts";
import { deleteItem, hasItem, lengthOf, makeSparse, readItem, writeItem, writeLength } from "./arrays.ts";
import { byClosure, callMethod } from "./calls.ts";
import { fail, present } from "./errors.ts";
import { type Frame, underlying, UNREACHABLE } from "./frame.ts";
import { used } from "./guesses.ts";
import { byKey, isHidden, isPrivate, isText, type Key, keyValue } from "./keys.ts";
import { callShared, isLikelyConstructor, isShared, shares } from "./megamorphic.ts";
import { callPrelude, memberOfGlobal } from "./modules.ts";
import {
  deleteOwn,
  eachField,
  findOwn,
  hasOwn,
  type Holder,
  holding,
  isAlwaysOwn,
  isPlainStruct,
  ownKinds,
  requireOrder,
  type Search,
  setOwn,
} from "./objects.ts";
import {
  byPrototype,
  chainsFrom,
  FUNCTION_SLOT,
  holderOf,
  inheritedKinds,
  inheritsItems,
  isCircular,
  linksOf,
  recordOf,
  valueOfHolder,
} from "./prototypes.ts";

const SEQUENCES = K.STRING | K.ARRAY | K.TYPED;
const CODE = K.FUNCTION | K.SINGLETON;
const INTEGRITY = { name: K.slotKey("integrity") };

type Handle = (value: Instruction, key: Key) => Instruction | void;

/**
 * Builds one of three things for each kind of `object` and form of `key`: `item` for an index of a sequence, `length`
 * for its length, and `other` for the rest.
 */
export function byProperty(
  f: Frame,
  object: Instruction,
  given: Instruction,
  cases: { item: (value: Instruction, index: Instruction) => Instruction | void; length: Handle; other: Handle },
): Instruction {
  const isDictionary = object.type.kinds === K.OBJECT && shapeOf(object.type, K.OBJECT).is("dictionary");
  return f.dispatch(object, (value, kind) =>
    byKey(f, given, !isDictionary, (key) => {
      if (!(kind & SEQUENCES)) return cases.other(value, key);
      if (key.index) return cases.item(value, key.index);
      if (!key.text) return (key.name === "length" ? cases.length : cases.other)(value, key);
      const index = f.add("primitive", [key.text], REAL, { key: "arrayIndexOf" });
      const named = (): Instruction =>
        f.branch(isText(f, key.text, "length"), () => cases.length(value, key), () => cases.other(value, key));
      return f.branch(f.add("equal", [index, index], BOOLEAN), () => cases.item(value, index), named);
    }));
}

function holdsDescriptors({ type }: Instruction): boolean {
  return type.kinds === K.ARRAY && !!(shapeOf(type, K.ARRAY).items.type.kinds & K.DESCRIPTOR);
}

/** Whether it is an array whose items are more than values, since they may have attributes or be inherited. */
export function hasOddItems(f: Frame, items: Instruction): boolean {
  return items.type.kinds === K.ARRAY && (holdsDescriptors(items) || inheritsItems(f));
}

/** Whether a search from some holder of `value` may find the key. */
export function mayFind(f: Frame, value: Instruction, key: Key, withBuiltIns = true): boolean {
  let kinds = 0;
  f.region(f.environment, () =>
    holderOf(f, value, false, (holder) => {
      if (typeof holder !== "string") kinds |= ownKinds(holder.shape, key);
      const links = linksOf(holder);
      kinds |= withBuiltIns
        ? inheritedKinds(f, links, key)
        : [...chainsFrom(f, links, false)].reduce((all, shape) => all | ownKinds(shape, key), 0);
    }));
  return !!kinds;
}

/** The prototypes on which a search for a key may go on: none, if the holder always has it. */
function linksBehind(holder: Holder | string, key: Key): Prototype[] {
  return typeof holder !== "string" &&
      (isAlwaysOwn(holder.shape, key) || (isPrivate(key) && holder.shape.root.fields.has(FUNCTION_SLOT)))
    ? []
    : linksOf(holder);
}

/**
 * Looks for a property on a holder and then on its prototypes. `circular` goes on from one that may inherit from its
 * like.
 */
function lookUp(
  f: Frame,
  holder: Holder | string,
  key: Key,
  search: Search,
  circular: (from: Instruction) => Instruction | void,
): Instruction {
  const links = linksBehind(holder, key).filter((link) => inheritedKinds(f, [link], key));
  const missing = search.missing ?? (() => f.constant(undefined, MISSING));
  const inherited = (): Instruction =>
    byPrototype(f, holder, links, (prototype, link) => {
      // A computed key seldom names a built-in member, and all that follows would have to allow for a function.
      if (key.text && typeof link === "string" && (f.isPrelude ? f.analysis.guessing.allows(f.place) : f.mayGuess)) {
        const isName = link === "Object"
          ? f.add("primitive", [key.text], BOOLEAN, { key: "isObjectName" })
          : f.constant(true);
        f.perform("guess", [f.not(isName)], { guesses: true });
        return missing();
      }
      const goOn = (search: Search): Instruction | void =>
        isCircular(f, prototype.shape)
          ? circular(valueOfHolder(f, prototype))
          : lookUp(f, prototype, key, search, circular);
      const origin = prototype.shape.root.singleton?.source.place.module.origin ?? "user";
      const isForeign = origin === "prelude" || (f.analysis.isThrifty && origin === "package");
      const standsIn = key.text && isForeign && f.source?.key !== "callee" && !search.onlyLooks;
      return standsIn ? withStandIn(f, prototype, key.text, { ...search, missing }, goOn) : goOn(search);
    }, missing);
  if (typeof holder === "string") return inherited();
  return findOwn(f, holder, key, links.length ? { ...search, missing: inherited } : search);
}

/**
 * A method of a library's that a computed key names, and that is not called on the spot. One function stands for them
 * all, since whatever might later call one would otherwise be compiled with the whole library.
 */
function withStandIn(
  f: Frame,
  prototype: Holder,
  text: Instruction,
  { found = (held) => held, missing = () => f.constant(undefined, MISSING) }: Search,
  lookUp: (search: Search) => Instruction | void,
): Instruction {
  const marked = (held: Instruction): Instruction =>
    f.dispatch(held, (part, kinds) => kinds & CODE ? f.constant(undefined, ABSENT) : part, [CODE, K.ANY]);
  const held = lookUp({ found: marked, onlyLooks: true })!;
  const take = (part: Instruction, kinds: number): Instruction | void =>
    kinds === K.UNDEFINED
      ? missing()
      : found(kinds === K.ABSENT ? callPrelude(f, "standInFor", valueOfHolder(f, prototype), text) : part);
  return f.dispatch(held, take, [K.ABSENT, K.UNDEFINED, K.ANY]);
}

/** Refuses a member that the real object has and the prelude's lacks, which would otherwise be undefined. */
function refuseIfLacking(f: Frame, holder: Holder | string, name: string): void {
  const shapes = [
    ...typeof holder === "string" ? [] : [holder.shape.root],
    ...chainsFrom(f, linksBehind(holder, { name })),
  ];
  if (shapes.some((shape) => ownKinds(shape, { name }))) return;
  const lacking = shapes.find(({ builtIn }) => builtIn && Object.hasOwn(builtIn.real, name));
  if (lacking) {
    f.refuse(`\`${lacking.builtIn!.name}.${name}\` cannot become C++; write it another way, or use --engine js`);
  }
}

function fieldsOf(f: Frame, descriptor: Instruction): Instruction {
  return f.add("reinterpret", [descriptor], ofShape(K.OBJECT, shapeOf(descriptor.type, K.DESCRIPTOR)));
}

/** A function's `name`, `length` and `prototype` exist only once they are asked for. */
function ofFunction(f: Frame, value: Instruction, { name }: Key): Instruction | undefined {
  const { closures } = value.type;
  if (name !== "prototype" && name !== "name" && name !== "length") return undefined;
  if (closures.length > 1) return byClosure(f, value, (one) => get(f, one, f.constant(name)));
  const [closure] = closures;
  if (name === "prototype") {
    if (isShared(f.instance.source) && !isLikelyConstructor(closure)) return undefined;
    if (closure.source.isGenerator) f.refuse("a generator function has no `prototype` in C++");
    if (closure.source.form === "arrow" || closure.source.form === "method") return undefined;
    closure.needsPrototype.set();
    if (!recordOf(f, value, closure).shape.fields.has(name)) throw UNREACHABLE;
  } else if (!closure.needsRecord.isSet || !ownKinds(recordOf(f, value, closure).shape, { name })) {
    closure.source.lower?.();
    return f.constant(name === "name" ? closure.source.declaredName : closure.source.length);
  }
}

/** `object[key]`. */
export function get(f: Frame, given: Instruction, key: Instruction, receiver?: Instruction): Instruction {
  if (!receiver && shares(f, given, key)) {
    const value = callShared(f, "getProperty", key, given);
    return f.lookups.set(value, key), value;
  }
  const object = present(f, used(f, given), isConstant(key.type) ? `${constantOf(key.type)}` : "");
  const other: Handle = (value, key) =>
    (value.type.kinds === K.FUNCTION && ofFunction(f, value, key)) || holderOf(f, value, false, (holder, self) => {
      if (key.name !== undefined && typeof holder !== "string" && holder.shape.root.builtIn?.real === globalThis) {
        const member = memberOfGlobal(f, holder, key.name);
        if (member) return member;
      }
      if (key.name !== undefined && !f.isPrelude) refuseIfLacking(f, holder, key.name);
      const held = (typeof holder === "string" ? 0 : ownKinds(holder.shape, key)) |
        inheritedKinds(f, linksBehind(holder, key), key);
      const read = (part: Instruction, kinds: number): Instruction =>
        kinds === K.DESCRIPTOR ? callMethod(f, fieldsOf(f, part), K.slotKey("read"), receiver ?? self) : part;
      const search: Search = held & K.DESCRIPTOR
        ? { found: (value) => f.dispatch(value, read, [K.DESCRIPTOR, K.ANY]) }
        : {};
      if (isPrivate(key)) {
        search.missing = () =>
          fail(f, "TypeError", "Cannot read a private member from an object whose class did not declare it");
      }
      // A struct that never has the key is asked on purpose.
      if (!held && key.name !== undefined && !isHidden(key.name)) {
        search.missing = () => f.constant(undefined, UNDEFINED);
      }
      const find = (search: Search): Instruction =>
        lookUp(f, holder, key, search, (from) => callPrelude(f, "lookUp", from, keyValue(f, key), receiver ?? self));
      const isClassLike = typeof holder !== "string" && self.type.closures.length && holder.shape.is("classy");
      return key.text && f.analysis.isThrifty && f.source?.key !== "callee" && typeof holder !== "string" &&
          (isClassLike || self.type.kinds === K.FUNCTION)
        ? withStandIn(f, holder, key.text, search, find)
        : find(search);
    });
  const item = (items: Instruction, index: Instruction): Instruction => {
    if (!hasOddItems(f, items)) return readItem(f, items, index);
    const read = (held: Instruction, kinds: number): Instruction =>
      kinds === K.DESCRIPTOR ? callMethod(f, fieldsOf(f, held), K.slotKey("read"), receiver ?? items) : held;
    const own = (): Instruction => f.dispatch(readItem(f, items, index), read, [K.DESCRIPTOR, K.ANY]);
    return f.branch(hasItem(f, items, index), own, () => other(items, { index }));
  };
  const found = new Map<number, Type>();
  const result = f.dispatch(object, (value, kind) => {
    const one = byProperty(f, value, key, { item, length: (items) => lengthOf(f, items), other });
    return found.set(kind, one.type), one;
  });
  if (!receiver && object.type.kinds & (object.type.kinds - 1)) f.lookups.set(underlying(result), found);
  return result;
}

/** Whether the prelude has to check a change, because the object may be frozen, sealed or the like. */
function mayBeRestricted(object: Instruction, key: Instruction): boolean {
  const name = constantOf(key.type);
  if (typeof name === "string" && isHidden(name)) return false;
  const { kinds, closures } = object.type;
  const holders = [
    shapeIn(object.type, K.OBJECT),
    kinds & K.ARRAY && shapeOf(object.type, K.ARRAY).extension,
    ...closures.map((one) => one.needsRecord.isSet && one.record),
  ];
  return holders.some((shape) => shape && ownKinds(shape, INTEGRITY));
}

/** `object[key] = value`. */
export function set(f: Frame, given: Instruction, key: Instruction, value: Instruction): void {
  if (shares(f, given, key)) return void callShared(f, "setProperty", key, given, value);
  const object = present(f, used(f, given));
  // In sloppy mode, a write that is not allowed does nothing.
  const isSloppy = f.source?.key === "sloppy";
  f.dispatch(object, (target, kinds) => {
    if (kinds & K.PRIMITIVE) {
      return isSloppy ? undefined : fail(f, "TypeError", "Cannot create a property on a primitive value");
    }
    if (!mayBeRestricted(target, key)) return setAllowed(f, target, key, value);
    if (isSloppy) {
      return f.branch(callPrelude(f, "canWrite", target, key, target), () => setAllowed(f, target, key, value));
    }
    callPrelude(f, "checkWrite", target, key);
    setAllowed(f, target, key, value);
  }, [K.PRIMITIVE, K.ANY]);
}

function setAllowed(f: Frame, target: Instruction, key: Instruction, value: Instruction): void {
  byProperty(f, target, key, {
    item: (items, index) => {
      if (!holdsDescriptors(items)) return writeItem(f, items, index, value);
      const write = (held: Instruction, kinds: number): void =>
        kinds === K.DESCRIPTOR
          ? void callMethod(f, fieldsOf(f, held), K.slotKey("write"), items, value)
          : writeItem(f, items, index, value);
      f.dispatch(readItem(f, items, index), write, [K.DESCRIPTOR, K.ANY]);
    },
    length: (items) => {
      if (items.type.kinds !== K.ARRAY) fail(f, "TypeError", "Cannot set the length of a typed array");
      if (holdsDescriptors(items)) callPrelude(f, "checkLength", items, value);
      writeLength(f, items, value);
    },
    other: (part, key) => {
      const assign = (): void =>
        void holderOf(f, part, true, (holder, self) => assignOn(f, holder as Holder, key, value, self));
      if (key.text && part.type.kinds & K.TYPED) {
        fail(f, "TypeError", "A typed array cannot be given a property in C++");
      }
      if (isShared(f.instance.source) && part.type.kinds === K.FUNCTION) {
        f.refuse("a function among other values is given a property");
      }
      if (key.text && f.analysis.isThrifty && part.type.kinds & (K.FUNCTION | K.SINGLETON)) {
        return byClosure(f, part, (one, { record }) => {
          if (one.type.kinds === K.FUNCTION || record!.is("classy")) {
            f.refuse("a computed key may change a function or a prototype");
          }
          assignOn(f, recordOf(f, one, one.type.closures[0]), key, value, one);
        });
      }
      if ((key.name === "name" || key.name === "length") && part.type.kinds === K.FUNCTION) {
        return f.branch(callPrelude(f, "canWrite", part, keyValue(f, key), part), assign, () => {
          if (f.source?.key !== "sloppy") {
            fail(f, "TypeError", `Cannot assign to read only property '${key.name}' of function`);
          }
        });
      }
      if (key.name === "prototype" && part.type.kinds === K.FUNCTION) get(f, part, f.constant("prototype"));
      assign();
    },
  });
}

/** `receiver[key] = value`, where the search for a setter has got to the prototype `from`. */
export function setFrom(
  f: Frame,
  from: Instruction,
  given: Instruction,
  value: Instruction,
  receiver: Instruction,
): void {
  byKey(
    f,
    given,
    true,
    (key) =>
      holderOf(
        f,
        from,
        true,
        (start) =>
          holderOf(f, receiver, true, (holder) => assignOn(f, holder as Holder, key, value, receiver, start as Holder)),
      ),
  );
}

function assignOn(f: Frame, holder: Holder, key: Key, value: Instruction, receiver: Instruction, start = holder): void {
  const store = (): void => {
    const slot = isPrivate(key) && holder.shape.field(key.name!);
    if (slot === undefined || (slot && slot.isMethod)) fail(f, "TypeError", "Cannot write this private member");
    setOwn(f, holder, key, value);
  };
  const shapes: Shape[] = [start.shape, ...chainsFrom(f, start.shape.prototypes, key.name === "__proto__")];
  if (!shapes.some((shape) => ownKinds(shape, key) & K.DESCRIPTOR)) return store();
  const write = (held: Instruction, kinds: number): void => {
    if (kinds !== K.DESCRIPTOR) return store();
    const isAllowed = f.source?.key === "sloppy"
      ? callMethod(f, fieldsOf(f, held), K.slotKey("canWrite"))
      : f.constant(true);
    f.branch(isAllowed, () => void callMethod(f, fieldsOf(f, held), K.slotKey("write"), receiver, value));
  };
  const search: Search = {
    found: (held) => f.dispatch(held, write, [K.DESCRIPTOR, K.ANY]),
    missing: store,
    onlyLooks: true,
  };
  lookUp(f, start, key, search, (from) => void callPrelude(f, "assignFrom", from, keyValue(f, key), value, receiver));
}

/** Adds or replaces an own property, whatever its prototypes say. */
export function define(f: Frame, object: Instruction, key: Instruction, value: Instruction, isMethod = false): void {
  byProperty(f, object, key, {
    item: (items, index) => {
      if (value.type.kinds & K.DESCRIPTOR && items.type.kinds !== K.ARRAY) {
        f.refuse("an item of a typed array is given attributes");
      }
      if (value.type.kinds & K.DESCRIPTOR) makeSparse(items);
      if (items.type.kinds !== K.STRING) writeItem(f, items, index, value);
    },
    length: (items) =>
      void (items.type.kinds === K.ARRAY && !(value.type.kinds & K.DESCRIPTOR) && writeLength(f, items, value)),
    other: (part, key) => {
      if (part.type.kinds & K.PRIMITIVE) return;
      // Only a field can be marked as a method.
      if (isMethod && key.name === undefined && value.type.kinds !== K.DESCRIPTOR) {
        return void callPrelude(
          f,
          "defineField",
          part,
          keyValue(f, key),
          value,
          ...[true, false, true].map((flag) => f.constant(flag)),
        );
      }
      holderOf(f, part, true, (holder) => setOwn(f, holder as Holder, key, value, isMethod));
    },
  });
}

/** `key in object`; or if `isOwn`, `Object.hasOwn`. */
export function has(f: Frame, object: Instruction, key: Instruction, isOwn = false): Instruction {
  if (!isOwn && shares(f, object, key)) return callShared(f, "hasProperty", key, object);
  const [yes, no] = [true, false].map((value) => (): Instruction => f.constant(value));
  const other = (part: Instruction, key: Key): Instruction => {
    if (part.type.kinds & K.NULLISH) return no();
    if (part.type.kinds === K.FUNCTION && ofFunction(f, part, key) && key.name !== "prototype") return yes();
    return holderOf(f, part, false, (holder) => {
      const own = typeof holder === "string" ? no() : hasOwn(f, holder, key);
      if (isOwn || !inheritedKinds(f, linksOf(holder), key)) return own;
      const further = (from: Instruction): Instruction => callPrelude(f, "hasProperty", from, keyValue(f, key));
      return f.branch(own, yes, () => lookUp(f, holder, key, { found: yes, missing: no, onlyLooks: true }, further));
    });
  };
  return byProperty(f, object, key, {
    item: (items, index) =>
      isOwn || !hasOddItems(f, items)
        ? hasItem(f, items, index)
        : f.branch(hasItem(f, items, index), yes, () => other(items, { index })),
    length: (items) => f.constant(!isOwn || !(items.type.kinds & K.TYPED)),
    other,
  });
}

/** `delete object[key]`; if `isChecked`, after asking whether it may. */
export function remove(f: Frame, given: Instruction, key: Instruction, isChecked = true): void {
  const object = present(f, used(f, given));
  if (isChecked && mayBeRestricted(object, key)) callPrelude(f, "checkDelete", object, key);
  byProperty(f, object, key, {
    item: (items, index) => {
      if (isChecked && holdsDescriptors(items)) callPrelude(f, "checkDelete", items, index);
      if (items.type.kinds === K.ARRAY) return deleteItem(f, items, index);
      const refuse = (): void => fail(f, "TypeError", "Cannot delete an item of a string or a typed array");
      f.branch(hasItem(f, items, index), refuse);
    },
    length: () => fail(f, "TypeError", "Cannot delete property 'length'"),
    other: (part, key) =>
      holderOf(f, part, false, (holder, self) => {
        if (typeof holder === "string") return;
        if (isChecked && ownKinds(holder.shape, key) & K.DESCRIPTOR) {
          callPrelude(f, "checkDelete", self, keyValue(f, key));
        }
        deleteOwn(f, holder, key);
      }),
  });
}

/** `{ ...source }`, or the rest of a pattern. A struct is copied field by field. */
export function copyProperties(f: Frame, target: Instruction, source: Instruction, omitted: Instruction[]): void {
  f.dispatch(used(f, source), (part, kind) => {
    if (kind & K.PRIMITIVE & ~K.STRING) return;
    const [from, to] = [kind === K.OBJECT && holding(part), holding(target)];
    if (from && (to.shape.is("listed") || to.shape.is("dictionary"))) requireOrder(from.shape);
    if (!from || !isPlainStruct(from.shape) || !omitted.every(({ type }) => isConstant(type))) {
      return void callPrelude(f, "copyProperties", target, part, ...omitted);
    }
    eachField(f, from, (name, held, { isMethod }) => {
      if (!isMethod && !omitted.some(({ type }) => constantOf(type) === name)) setOwn(f, to, { name }, held);
    });
  });
}
