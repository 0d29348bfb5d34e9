/**
 * Specialises the own properties of objects. An object is a struct for as long as its keys are known. Keys that are
 * numbers go in a table beside its fields, and once it is given any string as a key, all keys do.
 */
import { Closure, closureConstant, type Instruction } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import {
  ABSENT,
  isOnly,
  join,
  MISSING,
  ofShape,
  only,
  type Prototype,
  REAL,
  Shape,
  shapeOf,
  type Slot,
  Trait,
} from "../ir/types.ts";
import { defined } from "./arrays.ts";
import { byIdentity, call } from "./calls.ts";
import type { Build, Frame } from "./frame.ts";
import { isHidden, isText, type Key, keyText } from "./keys.ts";
import { callPrelude } from "./modules.ts";
import { holderOf, prototypeLink } from "./prototypes.ts";
import { tableDelete, tableGet, tableHas, tableSet } from "./tables.ts";
import { assign, storable } from "./variables.ts";

/** An object of more fields that is read by a computed key becomes a dictionary. */
const MOST_COMPARED = 8;

/** The object that holds a value's own properties. It is loaded only if it is needed. */
export interface Holder {
  shape: Shape;
  object(): Instruction;
}

/** An object as its own holder. */
export function holding(object: Instruction): Holder {
  return { shape: shapeOf(object.type, K.OBJECT), object: () => object };
}

/** A new object without properties. A string names the prelude's class whose prototype it has. */
export function newObject(f: Frame, prototype: Instruction | string, name: string, given?: Shape): Instruction {
  const shape = given ?? f.allocate(K.OBJECT, name);
  const [link, pointer] = typeof prototype === "string" ? [prototype, f.constant(null)] : prototypeLink(f, prototype);
  shape.addPrototype(link);
  if (!f.instance.source.isOnce || f.loops) shape.become("plural");
  const object = f.add("newObject", [pointer], ofShape(K.OBJECT, shape), { prototypes: [link], slots: [] });
  if (!shape.is("plural")) assign(f, shape.root.global ??= f.analysis.newGlobal(`${name || "the"}_object`), object);
  return object;
}

/** A new object as a singleton, unless the program may make more than one here. */
export function asSingleton(f: Frame, object: Instruction): Instruction {
  const shape = shapeOf(object.type, K.OBJECT);
  if (shape.is("plural")) return object;
  shape.singleton ??= Object.assign(new Closure(f.instance.source, undefined, true, K.SINGLETON), { record: shape });
  shape.singleton.needsRecord.set();
  return closureConstant(shape.singleton, f.place);
}

/** `Object.setPrototypeOf`. */
export function setPrototype(f: Frame, target: Instruction, given: Instruction): void {
  byIdentity(f, given, (prototype) => {
    if (prototype.type.kinds & K.PRIMITIVE & ~K.NULL) return;
    holderOf(f, target, true, (holder) => {
      const [link, pointer]: [Prototype, Instruction] = prototypeLink(f, prototype);
      (holder as Holder).shape.addPrototype(link);
      f.perform("setPrototype", [(holder as Holder).object(), pointer], { prototypes: [link] });
    });
  });
}

/** The table of a dictionary, or of an object with numbers for keys. */
function tableOf(f: Frame, { shape, object }: Holder): Instruction {
  const numbers = shape.extend(() => new Shape(""));
  const table = shape.is("dictionary") ? numbers.extend(() => new Shape("")) : numbers;
  return f.add("table", [object()], ofShape(K.TABLE, table));
}

/** The fields of a struct that a program can name. A dictionary keeps only a class's members so. */
export function visibleFields(shape: Shape): [string, Slot][] {
  const isDictionary = shape.is("dictionary");
  return [...shape.root.fields].map(([key, slot]): [string, Slot] => [key, slot.find()])
    .filter(([key, slot]) => !isHidden(key) && (slot.isMethod || !isDictionary));
}

function isInTable(shape: Shape, { name }: Key): boolean {
  if (name === undefined) return shape.is("dictionary") || shape.is("numbered");
  return shape.is("dictionary") && !isHidden(name) && !shape.root.fields.get(name)?.find().isMethod;
}

function hasNullishKeys(shape: Shape): boolean {
  return !isOnly(shape.root.extension?.root.keys.type ?? REAL, K.NUMBER);
}

function tableKey(f: Frame, shape: Shape, key: Key): Instruction {
  if (shape.is("dictionary")) return keyText(f, key);
  return key.index ?? f.add("primitive", [key.text!], REAL, { key: "arrayIndexOf" });
}

/** Whether every object of a shape has a field with this key. */
export function isAlwaysOwn(shape: Shape, key: Key): boolean {
  const slot = key.name !== undefined && !isInTable(shape, key) && shape.root.fields.get(key.name);
  return !!slot && !slot.find().mayBeUnset.isSet;
}

/** The kinds that an own property with this key may hold. */
export function ownKinds(shape: Shape, key: Key): number {
  const table = shape.is("dictionary") ? shape.root.extension?.root.extension : shape.root.extension;
  const inTable = isInTable(shape, key) ? K.ABSENT | (table?.root.items.type.kinds ?? 0) : 0;
  const slots = key.text
    ? visibleFields(shape).map(([, slot]) => slot)
    : [!inTable && key.name !== undefined && shape.root.fields.get(key.name)];
  return slots.reduce((kinds, slot) => slot ? kinds | K.ABSENT | slot.type.kinds : kinds, inTable);
}

/** Builds `named` for each field that a computed key may name, and `otherwise` for the rest. */
function byField(
  f: Frame,
  shape: Shape,
  text: Instruction,
  named: (key: Key) => Instruction | void,
  otherwise: Build,
): Instruction {
  const mayName = (name: string): boolean =>
    text.type.open
      ? name.length < 2 || !/^\w+$/.test(name) || !!(text.type.traits & Trait.Name)
      : text.type.constants.includes(name);
  const names = visibleFields(shape).map(([name]) => name).filter(mayName);
  const from = (i: number): Instruction =>
    i < names.length
      ? f.branch(
        isText(f, text, names[i]),
        () => f.inCase(names[i], () => named({ name: names[i] })),
        () => from(i + 1),
      )
      : f.inCase("", otherwise);
  return f.withCases(() => from(0));
}

/** What `findOwn` is to do. Without `missing` and `found`, it gives what the property holds, or else undefined. */
export interface Search {
  found?: (held: Instruction, isMethod?: boolean) => Instruction | void;
  missing?: Build;
  /** Whether `found` keeps no function that it is given, so that none needs a stand-in. */
  onlyLooks?: boolean;
}

/** Looks for an own property. */
export function findOwn(f: Frame, holder: Holder, key: Key, search: Search): Instruction {
  const { shape } = holder;
  const { found = (held) => held, missing = () => f.constant(undefined, MISSING) } = search;
  const isPlain = !search.found && !search.missing;
  const inTable = (): Instruction | void => {
    if (!isInTable(shape, key)) return missing();
    const operands = [tableOf(f, holder), tableKey(f, shape, key)] as const;
    const held = tableGet(f, ...operands);
    if (isPlain) return held;
    const { type } = shapeOf(operands[0].type, K.TABLE).items;
    const isThere = type.kinds & K.UNDEFINED ? tableHas(f, ...operands) : f.is(held, ~K.UNDEFINED);
    return f.branch(isThere, () => found(f.narrow(held, type)), missing);
  };
  if (key.text) {
    if (shape.is("numbered") && hasNullishKeys(shape)) shape.become("dictionary");
    if (visibleFields(shape).length > MOST_COMPARED && !shape.is("classy") && !search.onlyLooks) {
      shape.become("dictionary");
    }
    return byField(f, shape, key.text, (named) => findOwn(f, holder, named, search), inTable);
  }
  if (key.index || isInTable(shape, key)) return inTable() ?? f.constant(undefined);
  const slot = shape.field(key.name);
  if (!slot) return missing() ?? f.constant(undefined);
  const held = f.add("getField", [holder.object()], slot.mayBeUnset.isSet ? join(slot.type, ABSENT) : slot.type, {
    slot,
    key: key.name,
  });
  return isPlain
    ? defined(f, held, MISSING)
    : f.branch(f.is(held, K.ABSENT), missing, () => found(f.narrow(held, ~K.ABSENT), slot.isMethod));
}

/** Whether there is an own property. */
export function hasOwn(f: Frame, holder: Holder, key: Key): Instruction {
  const isAllInTable = isInTable(holder.shape, key) && !(key.text && visibleFields(holder.shape).length);
  if (isAllInTable) return tableHas(f, tableOf(f, holder), tableKey(f, holder.shape, key));
  return findOwn(f, holder, key, { found: () => f.constant(true), missing: () => f.constant(false) });
}

/** Adds or replaces an own property. */
export function setOwn(f: Frame, holder: Holder, key: Key, value: Instruction, isMethod = false): void {
  const { shape } = holder;
  if (key.name === undefined) shape.become(key.text ? "dictionary" : "numbered");
  if (isMethod && key.name !== undefined) shape.addField(key.name, true);
  const inTable = (): Instruction => {
    if (key.name?.[0] === K.SYMBOL_MARK || key.text?.op === "reinterpret") f.analysis.hasSymbolKeys.set();
    return tableSet(f, tableOf(f, holder), tableKey(f, shape, key), value);
  };
  if (key.text) byField(f, shape, key.text, (named) => setOwn(f, holder, named, value), () => void inTable());
  else if (key.index || isInTable(shape, key)) inTable();
  else {
    const slot = shape.addField(key.name);
    f.perform("setField", [holder.object(), storable(f, slot, value)], { slot, key: key.name });
  }
}

/** A field that a class declares without a value. It is set to undefined only if something may see that. */
export function declareField(f: Frame, holder: Holder, key: Key): void {
  const slot = key.name !== undefined && !isInTable(holder.shape, key) && holder.shape.addField(key.name);
  if (slot && !(slot.type.traits & Trait.Written)) {
    f.perform("declareField", [holder.object()], { slot, key: key.name });
  } else setOwn(f, holder, key, f.constant(undefined));
}

/** Removes an own property. */
export function deleteOwn(f: Frame, holder: Holder, key: Key): void {
  const { shape } = holder;
  shape.become("shrinks");
  const inTable = (): void =>
    void (isInTable(shape, key) && tableDelete(f, tableOf(f, holder), tableKey(f, shape, key)));
  if (key.text) return void byField(f, shape, key.text, (named) => deleteOwn(f, holder, named), inTable);
  const slot = !key.index && !isInTable(shape, key) && shape.field(key.name);
  if (!slot) return inTable();
  slot.mayBeUnset.set();
  shape.become("unordered");
  f.perform("setField", [holder.object(), f.constant(undefined, ABSENT)], { slot, key: key.name });
}

/** Notes that the order of a shape's keys matters. If that is not always the order of its fields, a table keeps it. */
export function requireOrder(shape: Shape): void {
  shape.become("listed");
  const fields = visibleFields(shape).filter(([, slot]) => !slot.isMethod);
  const isUnordered = fields.length > 1 && (shape.is("unordered") || shape.is("lazy"));
  const hasOddNumbers = shape.is("numbered") && (fields.length || hasNullishKeys(shape));
  if (isUnordered || hasOddNumbers) shape.become("dictionary");
}

/** Builds `visit` for each field that is there, in JavaScript's order. */
export function eachField(
  f: Frame,
  holder: Holder,
  visit: (name: string, held: Instruction, slot: Slot) => void,
): void {
  const fields = visibleFields(holder.shape).sort(([a], [b]) => +(a[0] === K.SYMBOL_MARK) - +(b[0] === K.SYMBOL_MARK));
  f.withCases(() => {
    for (const [name, slot] of fields) {
      f.inCase(
        name,
        () => findOwn(f, holder, { name }, { found: (held) => visit(name, held, slot), missing: () => {} }),
      );
    }
    return f.constant(undefined);
  });
}

/** Has the function `visit` called on each own property, in JavaScript's order. */
export function eachOwn(f: Frame, holder: Holder, visit: Instruction, skipsMethods: boolean): void {
  const { shape } = holder;
  requireOrder(shape);
  // The two tables must not meet, so each has a call site of its own.
  const mode = (["dictionary", "numbered"] as const).find((feature) => shape.is(feature));
  f.withCases(() => f.inCase(mode ?? "", () => mode && callPrelude(f, "eachInTable", tableOf(f, holder), visit)));
  eachField(f, holder, (name, held, { isMethod }) => {
    if (!isMethod || !skipsMethods) call(f, visit, { items: [f.constant(name), held, f.constant(isMethod)] });
  });
}

/** Whether all of a shape's properties are fields that hold plain values. */
export function isPlainStruct(shape: Shape): boolean {
  return !shape.is("dictionary") && !shape.is("numbered") &&
    visibleFields(shape).every(([, slot]) => !only(slot.type, K.DESCRIPTOR).kinds);
}
