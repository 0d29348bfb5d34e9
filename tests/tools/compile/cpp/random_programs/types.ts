// The types of one seed. Each is built from those before it.
import { often } from "./dice.ts";
import { WATCHED } from "./accessors.ts";
import { array, TYPED_ARRAYS, typedArray } from "./arrays.ts";
import { BIG } from "./bigints.ts";
import { declareClasses } from "./classes.ts";
import { map, record, set } from "./collections.ts";
import { BOOLEAN } from "./conditions.ts";
import { closure } from "./functions.ts";
import { LOOSE } from "./loose.ts";
import { MIXED } from "./mixed.ts";
import { INT, REAL, WHOLE } from "./numbers.ts";
import { type Declared, declareEnum, declareInterface, declareUnion, tuple } from "./objects.ts";
import { optional } from "./optionals.ts";
import { ragged } from "./ragged.ts";
import { anyType, has, type Scope, type Type } from "./scope.ts";
import { SPARSE } from "./sparse.ts";
import { STRING } from "./strings.ts";

export function primitiveTypes(scope: Scope): Type[] {
  const extras = [
    [REAL, "fractions"],
    [BIG, "bigint"],
    [INT, "int"],
    [LOOSE, "undefined"],
    [MIXED, "mixed kinds"],
  ] as const;
  return [WHOLE, WHOLE, STRING, BOOLEAN, ...extras.filter(([, needs]) => has(scope, needs)).map(([type]) => type)];
}

/** The types that stand for a feature alone, and need no declaration. */
export function featureTypes(scope: Scope): Type[] {
  const element = has(scope, "mixed kinds") && scope.dice.chance(0.5) ? MIXED : LOOSE;
  const types = [[ragged(element), "holes"], [SPARSE, "sparse keys"], [WATCHED, "accessors"]] as const;
  return types.filter(([, needs]) => has(scope, needs)).map(([type]) => type);
}

export function compoundType(scope: Scope): Declared {
  const { dice } = scope;
  const key = () => dice.pick(primitiveTypes(scope).filter((type) => type.inferred));
  const undeclared = (make: () => Type | undefined) => () => {
    const type = make();
    return type && { type, code: "" };
  };
  const mayBeAbsent = (type: Type) => type.nullable ? undefined : optional(type, dice.pick(["null", "undefined"]));
  const typed = () =>
    dice.choose([
      ...often(3, () => typedArray(dice.pick(TYPED_ARRAYS), WHOLE)),
      has(scope, "fractions") && (() => typedArray(dice.pick(["Float32", "Float64"]), REAL)),
      has(scope, "bigint") && (() => typedArray(dice.pick(["BigInt64", "BigUint64"]), BIG)),
    ]);
  return dice.choose([
    ...often(2, undeclared(() => array(anyType(scope)))),
    undeclared(() => tuple(dice.several(2, 3, () => anyType(scope)))),
    ...often(2, has(scope, "typed arrays") && undeclared(typed)),
    ...often(2, has(scope, "optionals") && undeclared(() => mayBeAbsent(anyType(scope)))),
    ...often(2, has(scope, "closures") && undeclared(() => closure(key()))),
    ...often(2, has(scope, "collections") && undeclared(() => map(key(), anyType(scope)))),
    has(scope, "collections") && undeclared(() => set(key())),
    ...often(2, has(scope, "records") && undeclared(() => record(dice.pick([STRING, WHOLE]), anyType(scope)))),
    has(scope, "enums") && (() => declareEnum(scope)),
    ...often(2, has(scope, "objects") && (() => declareInterface(scope))),
    ...often(2, has(scope, "unions") && (() => declareUnion(scope))),
    ...often(2, has(scope, "classes") && (() => declareClasses(scope))),
  ]);
}
