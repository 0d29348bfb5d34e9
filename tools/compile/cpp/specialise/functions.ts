/**
 * Specialises the making of functions and classes. A function gets an object for its properties only if it needs one.
 */
import { type Closure, type Fn, type Instruction } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { ofClosures, Shape, shapeOf } from "../ir/types.ts";
import { byClosure, byIdentity } from "./calls.ts";
import { fail } from "./errors.ts";
import type { Frame } from "./frame.ts";
import { markBuiltIn } from "./modules.ts";
import { asSingleton, type Holder, holding, newObject, setOwn } from "./objects.ts";
import { get } from "./properties.ts";
import { FUNCTION_SLOT, recordOf } from "./prototypes.ts";
import { assign } from "./variables.ts";

/** A function as a value. A class has `parent` if it extends one. */
export function newClosure(f: Frame, source: Fn, parent?: Instruction): Instruction {
  const closure = f.analysis.closureFor(f.instance, source);
  const isClass = source.form === "class" || source.form === "derived";
  if (isClass) closure.needsRecord.set();
  if (!closure.needsRecord.isSet) return f.add("closure", [], ofClosures([closure]), { closure });
  const value = withRecord(f, closure, parent);
  if (!isClass && closure.needsPrototype.isSet) addPrototype(f, value, recordOf(f, value, closure), "Object");
  return value;
}

/** A function as a value, with a new object for its properties. */
export function withRecord(f: Frame, closure: Closure, parent?: Instruction): Instruction {
  const shape = closure.record ??= new Shape(`${closure.source.declaredName}_statics`);
  const record = newObject(f, parent ?? "Function", shape.name, shape);
  const value = f.add("closure", closure.isStatic ? [] : [record], ofClosures([closure]), { closure });
  setOwn(f, holding(record), { name: FUNCTION_SLOT }, value);
  return value;
}

function addPrototype(f: Frame, constructor: Instruction, record: Holder, parent: Instruction | string): Instruction {
  const prototype = newObject(f, parent, `${constructor.type.closures[0].source.declaredName}_prototype`);
  shapeOf(prototype.type, K.OBJECT).become("classy");
  setOwn(f, holding(prototype), { name: "constructor" }, constructor, true);
  setOwn(f, record, { name: "prototype" }, asSingleton(f, prototype), true);
  return prototype;
}

/** A class without members. */
export function newClass(f: Frame, source: Fn, given?: Instruction): Instruction {
  const make = (parent: Instruction | undefined, inherited: Instruction | string): Instruction => {
    const constructor = newClosure(f, source, parent);
    const record = recordOf(f, constructor, constructor.type.closures[0]);
    const prototype = addPrototype(f, constructor, record, inherited);
    if (f.isPrelude && f.instance.source.isOnce) assign(f, f.analysis.builtInPrototype(source.declaredName), prototype);
    markBuiltIn(f, record.shape, source.declaredName);
    markBuiltIn(f, shapeOf(prototype.type, K.OBJECT), `${source.declaredName}.prototype`);
    return constructor;
  };
  if (!given) return make(undefined, f.isPrelude && source.declaredName === "Object" ? f.constant(null) : "Object");
  return f.dispatch(given, (parent, kind) => {
    if (kind === K.NULL) return make(undefined, parent);
    if (kind !== K.FUNCTION) fail(f, "TypeError", "Class extends value is not a constructor or null");
    return byClosure(f, parent, (one) =>
      byIdentity(f, get(f, one, f.constant("prototype")), (inherited) => {
        if (inherited.type.kinds & K.PRIMITIVE & ~K.NULL) {
          fail(f, "TypeError", "Class extends value does not have valid prototype property");
        }
        return make(one, inherited);
      }));
  });
}
