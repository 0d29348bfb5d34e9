/** Emits conversions between the C++ types of two inferred types. */
import { BIGINT, isNullish, KINDS, present, REAL, type Type } from "../infer/types.ts";
import type { Types } from "../represent/types.ts";
import { atLevel, cast, type Code, POSTFIX, primary } from "./code.ts";

const WIDTHS = ["int", "Num32", "i64", "Num", "double"];

/** How the runtime's `Value` holds a type of one kind. */
function boxed(type: Type): Type {
  return type.flatMap((atom) => atom.kind === "number" ? REAL : atom.kind === "bigint" ? BIGINT : [atom]);
}

/** Whether C++ makes a conversion by itself where the wanted type is known, as for an argument. */
export function isImplicit(types: Types, from: Type, to: Type): boolean {
  const [source, target] = [types.of(from), types.of(to)];
  const inner = /^Maybe<(.*)>$/.exec(target)?.[1] ?? target;
  if (source === "js::Nullish") return target !== "Value";
  return source === inner ||
    (WIDTHS.includes(source) && WIDTHS.indexOf(source) < WIDTHS.indexOf(inner) && present(from)[0].kind === "number");
}

/** `code`, of type `from`, as a `to`. */
export function converted(types: Types, code: Code, from: Type, to: Type): Code {
  const [source, target] = [types.of(from), types.of(to)];
  if (source === target) return code;
  if (source === "js::Nullish") return cast(target, code);
  if (target === "js::Nullish") return primary(`js::Nullish{js::state_of(${code.text})}`);
  if (target === "Value") {
    const { kind } = present(from)[0];
    return primary(`Value(${KINDS.indexOf(kind)} /* ${kind} */, ${converted(types, code, from, boxed(from)).text})`);
  }
  if (source === "Value") {
    const form = to.some(isNullish) ? "as_optional" : "as";
    return converted(types, primary(`js::${form}<${types.of(boxed(present(to)))}>(${code.text})`), boxed(to), to);
  }
  if (target.startsWith("Maybe<")) {
    return cast(target, source.startsWith("Maybe<") ? code : converted(types, code, from, present(to)));
  }
  if (source.startsWith("Maybe<")) {
    return converted(types, primary(`${atLevel(code, POSTFIX)}.value`), present(from), to);
  }
  if (target.startsWith("Array<")) return primary(`${target}::from(${code.text})`);
  return target === "int" && source !== "i64" ? primary(`js::int32(${code.text})`) : cast(target, code);
}
