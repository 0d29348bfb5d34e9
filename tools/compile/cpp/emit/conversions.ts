/** Takes a value from one representation to another. The types have shown that it fits. */
import type { Constant } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { apply, cast, type Code, method, primary } from "./code.ts";
import { bigintLiteral, numberLiteral } from "./literals.ts";
import { BIG, DOUBLE, isOptional, MIXED, optional, plain, type Representation } from "./representation.ts";

/** An expression, and how its value is kept. */
export interface Expression extends Code {
  as: Representation;
  /** For a literal number or bigint, which can be written in any representation. */
  literal?: { value: Constant; spelling?: string };
}

export function typed(code: Code, as: Representation): Expression {
  return { ...code, as, literal: undefined };
}

/** The runtime's name for a kind. */
export function kindConstant(kind: number): string {
  if (kind & K.TYPED) return `js::TYPED + ${K.kindIndex(kind) - K.kindIndex(K.TYPED & -K.TYPED)}`;
  return `js::${kind === K.NULL ? "NULL_" : K.kindName(kind).toUpperCase()}`;
}

/** How a `Value` holds a kind. */
function boxed(as: Representation): Representation {
  const base = as.kind === K.NUMBER ? DOUBLE : as.kind === K.BIGINT ? BIG : plain(as.kind, as.base);
  return isOptional(as) ? optional(base) : base;
}

/** `value`, with exactly the C++ type of `to`. */
export function exactly(value: Expression, to: Representation): Expression {
  const from = value.as;
  if (from.cpp === to.cpp) return { ...value, as: to };
  if (!to.kind) return typed(apply("js::nullish", value), to);
  if (!from.kind) {
    if (isOptional(to) || to.kind === MIXED) return typed(cast(to.cpp, value), to);
    // This is never reached, but what comes before it may be the check that makes it so.
    return typed(primary(`((void)(${value.text}), ${to.cpp.endsWith("*") ? `(${to.cpp})0` : `${to.cpp}()`})`), to);
  }
  if (to.kind === MIXED) return typed(apply("js::box", kindConstant(from.kind), exactly(value, boxed(from))), to);
  if (from.kind === MIXED) return exactly(typed(apply(`js::unbox<${boxed(to).cpp}>`, value), boxed(to)), to);
  if (isOptional(from)) {
    return isOptional(to)
      ? typed(cast(to.cpp, value), to)
      : exactly(typed(method(value, "value"), plain(from.kind, from.base)), to);
  }
  if (isOptional(to)) return typed(cast(to.cpp, passed(value, plain(to.kind, to.base))), to);
  const { value: known, spelling } = value.literal ?? {};
  if (typeof known === "bigint") return typed(bigintLiteral(known, to.cpp, spelling), to);
  if (typeof known === "number" && to.cpp === "double") return typed(numberLiteral(known, true, spelling), to);
  if (typeof known === "number" && to.cpp === "i64" && from.cpp === "int" && known > -(2 ** 31)) {
    return typed({ ...value, text: `${value.text}LL` }, to);
  }
  return typed(cast(to.cpp, value), to);
}

/** `value`, for a place of the type `to`. What C++ converts by itself, without loss, is left to it. */
export function passed(value: Expression, to: Representation): Code {
  const from = value.as;
  if (from.cpp === "int" && to.cpp === "i64") return value;
  if (!from.kind && (isOptional(to) || to.kind === MIXED)) return value;
  if (isOptional(to) && !isOptional(from) && from.kind > 0) return exactly(value, plain(to.kind, to.base));
  return exactly(value, to);
}
