/** The attributes of properties: accessors, `defineProperty`, and objects that are frozen or sealed. */
import { checkFunction, checkObject } from "./conversions.ts";
import { eachKey, isListed } from "./keys.ts";
import { type Any, Failure, type Native } from "./native.ts";

declare const native: Native;

/** The values of `$integrity`. Each level implies those before it, and overrides the attributes of every property. */
export const NOT_EXTENSIBLE = 1;
export const SEALED = 2;
export const FROZEN = 3;

/** A property with a getter, a setter or both. */
class Accessor {
  $key: PropertyKey;
  $getter: Any;
  $setter: Any;
  $isEnumerable: boolean;
  $isConfigurable: boolean;

  constructor(key: PropertyKey, getter: Any, setter: Any, isEnumerable: boolean, isConfigurable: boolean) {
    this.$key = key;
    this.$getter = getter;
    this.$setter = setter;
    this.$isEnumerable = isEnumerable;
    this.$isConfigurable = isConfigurable;
  }

  $read(receiver: Any): Any {
    if (this.$getter !== undefined) return native.apply(this.$getter, receiver, []);
    if (typeof this.$key === "string" && native.hasAt(this.$key, "\ufdd1#", 0)) {
      native.fail(Failure.TypeError, "A private member was defined without a getter");
    }
  }

  $canWrite(): boolean {
    return this.$setter !== undefined;
  }

  $write(receiver: Any, value: Any): void {
    if (this.$setter === undefined) {
      native.fail(Failure.TypeError, `Cannot set property ${String(this.$key)} of #<Object> which has only a getter`);
    }
    native.apply(this.$setter, receiver, [value]);
  }
}

/** A property that holds a value, and lacks one of the three attributes. */
class Field {
  $key: PropertyKey;
  $value: Any;
  $isWritable: boolean;
  $isEnumerable: boolean;
  $isConfigurable: boolean;

  constructor(key: PropertyKey, value: Any, isWritable: boolean, isEnumerable: boolean, isConfigurable: boolean) {
    this.$key = key;
    this.$value = value;
    this.$isWritable = isWritable;
    this.$isEnumerable = isEnumerable;
    this.$isConfigurable = isConfigurable;
  }

  $read(): Any {
    return this.$value;
  }

  $canWrite(): boolean {
    return this.$isWritable;
  }

  $write(receiver: Any, value: Any): void {
    if (!this.$isWritable) failReadOnly(this.$key);
    if (native.hasOwn(receiver, this.$key)) this.$value = value;
    else native.setOwn(receiver, this.$key, value);
  }
}

function failReadOnly(key: PropertyKey): never {
  native.fail(Failure.TypeError, `Cannot assign to read only property '${String(key)}' of object '#<Object>'`);
}

/** Adds a property that holds a value, with these attributes. */
export function defineField(
  object: Any,
  key: PropertyKey,
  value: Any,
  isWritable: boolean,
  isEnumerable: boolean,
  isConfigurable: boolean,
): void {
  if (isWritable && isEnumerable && isConfigurable) native.setOwn(object, key, value);
  else native.setOwn(object, key, native.descriptor(new Field(key, value, isWritable, isEnumerable, isConfigurable)));
}

/** The descriptor of a getter and a setter of a class or an object literal. */
export function accessor(
  key: PropertyKey,
  getter: Any,
  setter: Any,
  isEnumerable: boolean,
  isConfigurable = true,
): Any {
  return native.descriptor(new Accessor(key, getter, setter, isEnumerable, isConfigurable));
}

/** The same for a key that is computed. The half that is not given stays as it was. */
export function defineAccessor(object: Any, key: PropertyKey, getter: Any, setter: Any, isEnumerable: boolean): void {
  const old = ownFields(object, key);
  native.setOwn(object, key, accessor(key, getter ?? old?.$getter, setter ?? old?.$setter, isEnumerable));
}

/** The Accessor or Field of an own property, if it has one. */
function ownFields(object: Any, key: PropertyKey): Any {
  if (!native.hasOwn(object, key)) return undefined;
  const held = native.getOwn(object, key);
  return native.isDescriptor(held) ? native.descriptorFields(held) : undefined;
}

/** Whether the object is at least so restricted. */
export function hasIntegrity(object: Any, level: number): boolean {
  return object.$integrity !== undefined && object.$integrity >= level;
}

/** SetIntegrityLevel. */
export function restrict(object: Any, level: number): void {
  if (!native.isTyped(object)) object.$integrity = native.max(object.$integrity ?? 0, level);
  else if (level === FROZEN && object.length > 0) {
    native.fail(Failure.TypeError, "Cannot freeze array buffer views with elements");
  }
}

/** TestIntegrityLevel. */
export function isRestricted(object: Any, level: number): boolean {
  if (!hasIntegrity(object, NOT_EXTENSIBLE)) return false;
  let isSo = true;
  eachKey(object, (key) => {
    const { configurable, writable } = describeProperty(object, key)!;
    if (configurable || (level === FROZEN && writable)) isSo = false;
  });
  return isSo;
}

/** Whether a write would reach an accessor, own or inherited. */
function reachesAccessor(object: Any, key: PropertyKey): boolean {
  if (native.hasOwn(object, key)) return ownFields(object, key) instanceof Accessor;
  return native.withPrototype(object, (next) => next !== null && reachesAccessor(next, key));
}

/** Throws if `$integrity` forbids a write to the property. */
export function checkWrite(object: Any, key: PropertyKey): void {
  if (!hasIntegrity(object, NOT_EXTENSIBLE) || reachesAccessor(object, key)) return;
  if (!native.hasOwn(object, key)) {
    native.fail(Failure.TypeError, `Cannot add property ${String(key)}, object is not extensible`);
  }
  if (hasIntegrity(object, FROZEN)) failReadOnly(key);
}

export function canDelete(object: Any, key: PropertyKey): boolean {
  if (!native.hasOwn(object, key)) return true;
  if (typeof object === "string" || native.isTyped(object) || (native.isArray(object) && key === "length")) {
    return false;
  }
  return !hasIntegrity(object, SEALED) && (ownFields(object, key)?.$isConfigurable ?? true);
}

export function checkDelete(object: Any, key: PropertyKey): void {
  if (!canDelete(object, key)) native.fail(Failure.TypeError, `Cannot delete property '${String(key)}' of #<Object>`);
}

/** Throws if an array cannot get so short, having made it as short as it can get. */
export function checkLength(array: Any[], length: Any): void {
  for (let i = array.length - 1; i >= length; i--) {
    if (!canDelete(array, i)) native.truncate(array, i + 1);
    checkDelete(array, i);
  }
}

/** Whether `receiver[key] = value` would succeed, if the search for the property began at `object`. */
export function canWrite(object: Any, key: PropertyKey, receiver: Any): boolean {
  if (!native.hasOwn(object, key)) {
    const canAdd = !hasIntegrity(receiver, NOT_EXTENSIBLE);
    return native.withPrototype(object, (next) => next === null ? canAdd : canWrite(next, key, receiver));
  }
  const fields = ownFields(object, key);
  if (fields instanceof Accessor) return fields.$setter !== undefined;
  if (typeof object === "function" && isFixed(object, key)) return false;
  if (hasIntegrity(object, FROZEN) || !(fields?.$isWritable ?? true)) return false;
  return native.hasOwn(receiver, key) || !hasIntegrity(receiver, NOT_EXTENSIBLE);
}

/** Whether it is one of the properties that a function gets read-only. */
function isFixed(target: Any, key: PropertyKey): boolean {
  return key === "prototype"
    ? native.isClass(target)
    : (key === "name" || key === "length") && typeof target[key] !== "function";
}

/** Whether it is an error's own message, which is kept in a slot. */
export function isMessage(object: Any, key: PropertyKey): boolean {
  return object.$message !== undefined && key === "message";
}

/** `Object.getOwnPropertyDescriptor`. */
export function describeProperty(object: Any, key: PropertyKey): PropertyDescriptor | undefined {
  if (!native.hasOwn(object, key)) {
    return isMessage(object, key)
      ? { value: object.$message, writable: true, enumerable: false, configurable: true }
      : undefined;
  }
  const held = native.getOwn(object, key);
  const ofFunction = typeof object === "function";
  const canChange = !hasIntegrity(object, FROZEN) && !(ofFunction && isFixed(object, key));
  const canRemove = !hasIntegrity(object, SEALED) &&
    key !== (ofFunction ? "prototype" : native.isArray(object) && "length");
  if (!native.isDescriptor(held)) {
    return { value: held, writable: canChange, enumerable: isListed(object, key), configurable: canRemove };
  }
  const fields = native.descriptorFields(held);
  const enumerable = fields.$isEnumerable;
  const configurable = canRemove && fields.$isConfigurable;
  return fields instanceof Accessor
    ? { get: fields.$getter, set: fields.$setter, enumerable, configurable }
    : { value: fields.$value, writable: canChange && fields.$isWritable, enumerable, configurable };
}

/** ValidateAndApplyPropertyDescriptor. Says whether the change was allowed. */
export function defineProperty(object: Any, key: PropertyKey, wanted: Any): boolean {
  checkObject(wanted);
  const isAccessor = "get" in wanted || "set" in wanted;
  const isField = "value" in wanted || "writable" in wanted;
  if (wanted.get !== undefined) checkFunction(wanted.get);
  if (wanted.set !== undefined) checkFunction(wanted.set);
  if (isAccessor && isField) {
    native.fail(
      Failure.TypeError,
      "Invalid property descriptor. Cannot both specify accessors and a value or writable attribute",
    );
  }
  const old = describeProperty(object, key);
  if (old === undefined ? hasIntegrity(object, NOT_EXTENSIBLE) : !old.configurable && !isCompatible(old, wanted)) {
    return false;
  }
  const isEnumerable = !!("enumerable" in wanted ? wanted.enumerable : old?.enumerable);
  const isConfigurable = !!("configurable" in wanted ? wanted.configurable : old?.configurable);
  if (isAccessor || (!isField && old !== undefined && "get" in old)) {
    const getter = "get" in wanted ? wanted.get : old?.get;
    const setter = "set" in wanted ? wanted.set : old?.set;
    native.setOwn(object, key, native.descriptor(new Accessor(key, getter, setter, isEnumerable, isConfigurable)));
  } else if (native.isArray(object) && key === "length") {
    if ("writable" in wanted && !wanted.writable) {
      native.refuse("the length of an array is made read-only; use `Object.freeze`");
    }
    if ("value" in wanted) object.length = wanted.value;
  } else {
    const isWritable = !!("writable" in wanted ? wanted.writable : old?.writable);
    defineField(object, key, "value" in wanted ? wanted.value : old?.value, isWritable, isEnumerable, isConfigurable);
  }
  return true;
}

/** Whether a property that is not configurable may be so redefined. */
function isCompatible(old: PropertyDescriptor, wanted: Any): boolean {
  if (wanted.configurable || ("enumerable" in wanted && !!wanted.enumerable !== old.enumerable)) return false;
  if ("get" in old) {
    if ("value" in wanted || "writable" in wanted) return false;
    return (!("get" in wanted) || wanted.get === old.get) && (!("set" in wanted) || wanted.set === old.set);
  }
  if ("get" in wanted || "set" in wanted) return false;
  return old.writable || (!wanted.writable && (!("value" in wanted) || Object.is(wanted.value, old.value)));
}

/** The first argument of a template's tag. */
export function templateObject(cooked: Any, raw: string[]): Any {
  defineField(cooked, "raw", Object.freeze(raw), false, false, false);
  return Object.freeze(cooked);
}
