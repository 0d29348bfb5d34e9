/** Equality and order. */
import { byKind, toNumber, toText } from "./conversions.ts";
import type { Frame } from "./frame.ts";
import { constant, convert, native, not, operator, sequence, type Term } from "./terms.ts";
import {
  atomOf,
  BIGINT,
  bigint,
  BOOLEAN,
  Grade,
  isNullish,
  isPrimitive,
  join,
  knownValue,
  only,
  present,
  REAL,
  type Type,
} from "./types.ts";

/** Notes that the values of `type` are told apart by identity. */
export function compareByIdentity(frame: Frame, type: Type): void {
  for (const atom of type) {
    if ("shape" in atom) atom.shape.note("hasIdentity");
    // Two closures of one function and one scope would pass for the same.
    const isAnonymous = atom.kind === "function" &&
      atom.callables.some((callable) =>
        callable.kind === "closure" &&
        !callable.node.scope.parent!.variables.some(({ fixed }) => fixed === callable.node)
      );
    if (isAnonymous) frame.refuse("anonymous functions are compared; compare a number or a name that stands for each");
  }
}

/** Both operands in one C++ type, but for a Maybe around either. Numbers need no help. */
function alike(a: Term, b: Term): Term[] {
  const common = join(present(a.type), present(b.type));
  return only(common, "number") ? [a, b] : [a, b].map((term) => convert(term, join(common, term.type)));
}

/** `a === b`, or if `loose` `a == b`. */
export function equality(frame: Frame, a: Term, b: Term, loose: boolean): Term {
  const settled = (result: boolean): Term => sequence(a, b, constant(result));
  const [nothing, other] = b.type.length === 1 && isNullish(b.type[0]) ? [b, a] : [a, b];
  if (nothing.type.length === 1 && isNullish(nothing.type[0])) {
    const { kind } = nothing.type[0];
    const equal = other.type.filter((atom) => loose ? isNullish(atom) : atom.kind === kind);
    if (!equal.length || equal.length === other.type.length) return settled(equal.length > 0);
    if (nothing.kind !== "constant") frame.holdOperands();
    return loose ? not(native("js::is_present($0)", BOOLEAN, other)) : native(`js::is_${kind}($0)`, BOOLEAN, other);
  }
  const [x, y] = [knownValue(a.type), knownValue(b.type)];
  if (typeof x === typeof y && (typeof x === "string" || typeof x === "boolean")) return settled(x === y);
  const kinds = new Set(
    [...a.type, ...b.type].map((atom) => isNullish(atom) || isPrimitive(atom) ? atom.kind : "object"),
  );
  const isOneKind = kinds.difference(new Set(["null", "undefined"])).size === 1 &&
    !(kinds.has("null") && kinds.has("undefined"));
  if (loose && !isOneKind) return looseEquality(frame, a, b);
  if (!a.type.some(({ kind }) => atomOf(b.type, kind))) return settled(false);
  compareByIdentity(frame, a.type.filter(({ kind }) => atomOf(b.type, kind)));
  const isBare = !present(a.type).length || !present(b.type).length;
  return operator("==", BOOLEAN, ...isBare ? [a, b].map((term) => convert(term, join(a.type, b.type))) : alike(a, b));
}

function eachPair(frame: Frame, a: Term, b: Term, each: (x: Term, y: Term) => Term): Term {
  if (a.type.length > 1 || b.type.length > 1) frame.holdOperands();
  return byKind(frame, a, (x) => byKind(frame, b, (y) => each(x, y)));
}

function looseEquality(frame: Frame, a: Term, b: Term): Term {
  return eachPair(frame, a, b, (x, y) => {
    const atoms = [x.type[0], y.type[0]];
    if (atoms.some(isNullish)) return sequence(x, y, constant(atoms.every(isNullish)));
    const isStrict = atoms[0].kind === atoms[1].kind || !atoms.some(isPrimitive);
    return isStrict ? equality(frame, x, y, false) : compareKinds(frame, "==", x, y);
  });
}

/** `a < b` and its kin. */
export function ordering(frame: Frame, sign: string, a: Term, b: Term): Term {
  const kinds = new Set([...a.type, ...b.type].map(({ kind }) => kind));
  kinds.delete("undefined");
  const isPlain = kinds.size === 1 && /number|bigint|string|boolean/.test([...kinds][0]) &&
    [a, b].every(({ type }) => present(type).length);
  if (isPlain) return operator(sign, BOOLEAN, ...alike(a, b));
  return eachPair(
    frame,
    a,
    b,
    (x, y) =>
      [x, y].some(({ type }) => only(type, "undefined"))
        ? sequence(x, y, constant(false))
        : compareKinds(frame, sign, x, y),
  );
}

/** Compares two values, each of one kind, by JavaScript's conversions. */
function compareKinds(frame: Frame, sign: string, a: Term, b: Term): Term {
  const primitive = (term: Term): Term =>
    isPrimitive(term.type[0]) ? term : term.type[0].kind === "object" ? toNumber(frame, term) : toText(frame, term);
  const [x, y] = [primitive(a), primitive(b)];
  if (x.type[0].kind === y.type[0].kind && x.type[0].kind !== "null") return operator(sign, BOOLEAN, ...alike(x, y));
  if (!only(x.type, "bigint") && !only(y.type, "bigint")) {
    return operator(sign, BOOLEAN, toNumber(frame, x), toNumber(frame, y));
  }
  const widen = (term: Term): Term => {
    if (only(term.type, "string")) return native("js::parse_bigint($0)", BIGINT, term);
    const number = only(term.type, "bigint") ? undefined : toNumber(frame, term);
    const atom = number && only(number.type, "number")!;
    return atom?.grade === Grade.Whole ? native("i64($0)", bigint(atom), number!) : number ?? term;
  };
  const [p, q] = [widen(x), widen(y)];
  if (only(p.type, "bigint") && only(q.type, "bigint")) return operator(sign, BOOLEAN, ...alike(p, q));
  const form = only(p.type, "bigint") ? "js::compare($0, $1)" : "-js::compare($1, $0)";
  return operator(sign, BOOLEAN, native(form, REAL, p, q), constant(0));
}
