/** The typed tree. Each term is one operation of C++ or of the runtime, and every conversion is written out. */
import type { Constant, Label, Place, Scope } from "../syntax/tree.ts";
import type { Binding, Callable, Class, Instance } from "./instances.ts";
import type { Shape } from "./shapes.ts";
import { BOOLEAN, join, knownValue, MISSING, NEVER, type Type, typeOfConstant, UNDEFINED } from "./types.ts";

/** Whether an operation depends on, or changes, anything but its operands. */
export type Effect = "none" | "reads" | "writes";

/** An expression, without its type. */
export type Operation =
  | { kind: "constant"; value: Constant; spelling?: string }
  | { kind: "variable"; binding: Binding }
  | { kind: "field"; shape: Shape; name: string; operands: [Term] }
  | { kind: "declare"; binding: Binding; operands: [] | [Term] }
  /** The first operand is a variable or a field. */
  | { kind: "assign"; operands: [Term, Term] }
  | { kind: "update"; operator: string; prefix: boolean; operands: [Term] }
  /** An object or a tuple, with an operand for each of `names`. It counts as `made` by that class. */
  | { kind: "construct"; shape: Shape; names: string[]; made?: Class; operands: Term[] }
  /** In `form`, `$0` stands for an operand, `$1*` for it and those after it, and `$T` for the C++ type of `about`. */
  | { kind: "native"; form: string; effect: Effect; about?: Type; operands: Term[] }
  /** An operator of C++. With `working`, the operands are first converted to that type. */
  | { kind: "operator"; operator: string; working?: Type; isChecked?: boolean; operands: Term[] }
  /** To a wider type; or to a narrower one that the value is known, or declared, to have. */
  | { kind: "convert"; operands: [Term] }
  /** If `hasClosure`, the first operand is the function's value; otherwise its scope is at hand. */
  | { kind: "call"; instance: Instance; hasClosure: boolean; operands: Term[] }
  | { kind: "callable"; callable: Callable }
  /** Whether a function is `callable`, or an object was made by it. */
  | { kind: "is"; callable: Callable | Class; operands: [Term] }
  /** A callback for the runtime, which does not outlive the call. Its type is that of its result. */
  | { kind: "lambda"; parameters: Binding[]; body: Body }
  | { kind: "conditional"; operands: [Term, Term, Term] }
  | { kind: "sequence"; operands: Term[] }
  | { kind: "refusal"; message: string; place: Place };

/** An expression. */
export type Term = Operation & { type: Type };

/** Steps, and the scope that they run in. */
export interface Body {
  scope?: Scope;
  steps: Step[];
}

/** A statement, without its place. */
export type Instruction =
  | { kind: "evaluate" | "yield"; value: Term }
  | { kind: "return"; value?: Term }
  | { kind: "block"; body: Body; label?: Label }
  | { kind: "if"; test: Term; then: Body; otherwise?: Body }
  | {
    kind: "loop";
    label: Label;
    scope: Scope;
    start: Term[];
    test?: Term;
    step?: Term;
    testsLast: boolean;
    body: Body;
  }
  | { kind: "each"; label: Label; item: Binding; source: Term; body: Body }
  /** A case without a `number` is the default. */
  | {
    kind: "switch";
    label: Label;
    scope: Scope;
    value: Term;
    cases: { number?: number; note?: string; steps: Step[] }[];
  }
  | { kind: "break" | "continue"; label: Label }
  | { kind: "try"; body: Body; handler?: Body; finalizer?: Body };

/** A statement. */
export type Step = Instruction & { place: Place; comments?: string[] };

/** Every term in some steps, but not those inside other terms. */
export function termsIn(steps: Step[]): Term[] {
  const gather = (part: unknown): Term[] => {
    if (Array.isArray(part)) return part.flatMap(gather);
    if (typeof part !== "object" || part?.constructor !== Object || "line" in part) return [];
    return "type" in part ? [part as Term] : Object.values(part).flatMap(gather);
  };
  return gather(steps);
}

export function constant(value: Constant, spelling?: string): Term {
  return { kind: "constant", value, spelling, type: typeOfConstant(value) };
}

/** The result of a read that is known to fail. */
export function missing(): Term {
  return { kind: "constant", value: undefined, type: MISSING };
}

export function read(binding: Binding): Term {
  binding.isRead = true;
  return { kind: "variable", binding, type: binding.slot.type };
}

/** An operation of the runtime that depends on its operands alone. */
export function native(form: string, type: Type, ...operands: Term[]): Term {
  return { kind: "native", form, type, operands, effect: "none" };
}

/** An operation of the runtime that looks into an array or a collection. */
export function reading(form: string, type: Type, ...operands: Term[]): Term {
  return { kind: "native", form, type, operands, effect: "reads" };
}

/** An operation of the runtime that changes something. */
export function writing(form: string, type: Type, ...operands: Term[]): Term {
  return { kind: "native", form, type, operands, effect: "writes" };
}

/** Makes `$T` in the form of a native term stand for `type`. */
export function about(type: Type, term: Term): Term {
  return { ...term, about: type } as Term;
}

export function operator(operator: string, type: Type, ...operands: Term[]): Term {
  return { kind: "operator", operator, type, operands };
}

/** Ends the program with a message and the current line. */
export function stop(message: string): Term {
  return writing(`js::stop(${JSON.stringify(message)})`, NEVER);
}

export function convert(term: Term, type: Type): Term {
  return term.type === type || !term.type.length ? term : { kind: "convert", type, operands: [term] };
}

/** Evaluates each in turn, and has the value of the last. */
export function sequence(...all: Term[]): Term {
  const terms = all.filter((term, i) => i === all.length - 1 || !isAtomic(term));
  return terms.length === 1 ? terms[0] : { kind: "sequence", operands: terms, type: terms.at(-1)?.type ?? UNDEFINED };
}

export function conditional(test: Term, then: Term, otherwise: Term): Term {
  const type = join(then.type, otherwise.type);
  return { kind: "conditional", type, operands: [test, convert(then, type), convert(otherwise, type)] };
}

export function not(test: Term): Term {
  const known = knownValue(test.type);
  return operator("!", known === undefined ? BOOLEAN : typeOfConstant(!known), test);
}

/** Whether evaluating `term` does nothing. */
export function isAtomic({ kind }: Term): boolean {
  return kind === "constant" || kind === "variable" || kind === "callable";
}
