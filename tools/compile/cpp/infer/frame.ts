/** The state of inference: for the whole program, and inside one instance. */
import { type Expression, type FunctionNode, type Label, type Place, type Program, Use } from "../syntax/tree.ts";
import { inferExpression } from "./expressions.ts";
import { Binding, type Callable, Instance, Table } from "./instances.ts";
import { asksEnvironment, type Bound, type Fact, factsOf } from "./narrowing.ts";
import { Shape } from "./shapes.ts";
import { convert, isAtomic, native, read, sequence, stop, type Term } from "./terms.ts";
import { atomOf, isNullish, isPrimitive, NEVER, present, type ShapeKind, Slot, type Type, UNDEFINED } from "./types.ts";

/** How a program is to be compiled. */
export interface Mode {
  /** Whether a read by index may be taken to lie inside its array, and a sum to stay below 2^63. */
  isUnchecked: boolean;
  /** Whether to warn of the values on which the engines differ. */
  warns: boolean;
}

/** What is known of the whole program. */
export class Analysis {
  readonly main: Instance;
  /** Holds the value that is being thrown. */
  readonly thrown: Binding;
  /** The instances of each function, by the instance around it and the class that they create. */
  readonly instances = new Table<Instance[]>();
  /** The instances that are being inferred, callers first. */
  readonly active: Instance[] = [];
  readonly builtins = new Table<Callable>();
  /** The names of the fields that the program tests, which may therefore be given the result of a failed read. */
  readonly testedFields = new Set<string>();
  /** The kinds of typed array of which some cover only a part of their buffer. */
  readonly partialViews = new Set<string>();
  /** The kinds of typed array of which some are made over a buffer that exists already. */
  readonly views = new Set<string>();
  round = 0;
  hasTry = false;
  hasEvents = false;
  /** Whether `then` is called. */
  hasCallbacks = false;
  writesPrompts = false;

  /** Whether standard input's chunks are text. */
  readonly setsEncoding: boolean;

  constructor(readonly program: Program, readonly mode: Mode) {
    this.setsEncoding = program.main.place.module.text.includes(".setEncoding(");
    this.main = new Instance(program.main, undefined, []);
    this.thrown = Object.assign(new Binding("thrown", this.main, new Slot()), { isCaptured: true });
  }
}

/** Where a `return` leads. */
export interface Exit {
  node: FunctionNode;
  use: Use;
  /** Makes the result fit for whoever receives it. Absent where it is not wanted. */
  deliver?: (result: Term) => Term;
}

/** Thrown to abandon an expression once one of its operands has turned out to have no value. */
const DEAD_END = Symbol("dead end");

/** Inference inside one instance. */
export class Frame {
  exit!: Exit;
  /** The labels that a reachable `break` or `continue` refers to. */
  readonly left = new Set<Label>();
  readonly continued = new Set<Label>();
  /** The expression being inferred, and the kinds that its operands are taken to have. */
  site!: Expression;
  branch = "";
  /** The expression of the current statement. */
  statement?: Expression;
  /** The functions in whose `finally` blocks the current statement is. */
  readonly finalizers: FunctionNode[] = [];
  /** What the conditions around the current expression have shown. */
  facts: Fact[] = [];
  bounds: Bound[] = [];
  /** Whether a condition around it tests the environment, as debugging code does. A refusal there becomes a stop. */
  private isDebugging = false;
  /** How many loops and callbacks lie around the current expression. */
  repeats = 0;
  /** The expression whose result is waited for. */
  awaited?: Expression;
  /** The operands of the current expression so far, and the temporaries that come before it. */
  private operands: Term[] = [];
  private temporaries: Term[] = [];

  constructor(readonly analysis: Analysis, readonly instance: Instance) {}

  get place(): Place {
    return this.site.place;
  }

  /** Builds a term that may turn out to have no value. */
  attempt(build: () => Term): Term {
    const { operands, temporaries, site, branch } = this;
    Object.assign(this, { operands: [], temporaries: [] });
    let terms: Term[];
    try {
      terms = [build()];
    } catch (thrown) {
      if (thrown !== DEAD_END) throw thrown;
      terms = this.operands;
    }
    const term = sequence(...this.temporaries, ...terms);
    Object.assign(this, { operands, temporaries, site, branch });
    return term;
  }

  /** Like {@linkcode Frame.attempt}, for the term of `expression`. */
  at(expression: Expression, build: () => Term): Term {
    return this.attempt(() => {
      Object.assign(this, { site: expression, branch: "" });
      return build();
    });
  }

  /** Runs `build` where `test` is known to be true, or if not `holds` false. */
  assuming<T>(test: Expression, holds: boolean, build: () => T): T {
    const { facts, isDebugging } = this;
    this.facts = [...facts, ...factsOf(test, holds)];
    this.isDebugging ||= asksEnvironment(test);
    const result = build();
    Object.assign(this, { facts, isDebugging });
    return result;
  }

  /** The term of an expression that may not be evaluated, such as a branch. */
  infer(expression: Expression, use: Use = Use.Strict): Term {
    return this.at(expression, () => this.settle(inferExpression(this, expression, use), use));
  }

  /** The term of the next operand. If it has no value, the current expression ends here. */
  value(expression: Expression, use: Use = Use.Strict): Term {
    return this.operand(this.infer(expression, use));
  }

  operand(term: Term): Term {
    const copy = { ...term };
    this.operands.push(copy);
    if (!term.type.length) throw DEAD_END;
    return copy;
  }

  /** Makes `term`, which is made of the operands so far, the only operand. */
  collapse(term: Term): Term {
    this.operands = [];
    return this.operand(term);
  }

  /** Ends the current expression with a run-time error. */
  fail(message: string): never {
    this.operands.push(stop(message));
    throw DEAD_END;
  }

  /** Refuses the program, unless this code turns out to be unreachable. */
  refuse(message: string): never {
    if (this.isDebugging) this.fail(message);
    this.operands.push({ kind: "refusal", message, place: this.place, type: NEVER });
    throw DEAD_END;
  }

  /** Puts the operands so far in temporaries, after which they may be used in any order and any number of times. */
  holdOperands(): void {
    this.operands.forEach((term, i) => {
      const mayChange = term.kind === "variable" && term.binding.variable?.reassigned &&
        !this.operands.slice(i).every(isAtomic);
      if (isAtomic(term) && !mayChange) return;
      const binding = this.temporary("value", term.type);
      this.temporaries.push({ kind: "declare", binding, operands: [{ ...term }], type: UNDEFINED });
      for (const key of Object.keys(term)) Reflect.deleteProperty(term, key);
      Object.assign(term, read(binding));
    });
  }

  /** Call before converting an object to text or a number, which JavaScript does after evaluating later operands. */
  holdBeforeConversion(): void {
    const first = this.operands.findIndex(({ type }) => !type.every(isPrimitive));
    if (first >= 0 && !this.operands.slice(first + 1).every(isAtomic)) this.holdOperands();
  }

  /** A term for the value of `term`, which is made of the operands so far, that may be used any number of times. */
  hold(term: Term): Term {
    this.holdOperands();
    if (term.kind === "constant" || term.kind === "variable") return term;
    const held = this.operand(term);
    this.holdOperands();
    return held;
  }

  temporary(name: string, type: Type): Binding {
    return new Binding(name, this.instance, new Slot(type));
  }

  /** Under a strict use, a failed read stops the program. */
  settle(term: Term, use: Use): Term {
    if (use !== Use.Strict || !atomOf(term.type, "undefined")?.missing) return term;
    const rest = term.type.filter(({ kind }) => kind !== "undefined");
    if (!rest.length) return sequence(term, stop("a value is undefined here"));
    return native(rest.some(isNullish) ? "js::defined($0)" : "js::must($0)", rest, term);
  }

  /** Stops the program if an operand is undefined or null. */
  present(term: Term): Term {
    if (!term.type.some(isNullish)) return term;
    if (!present(term.type).length) this.fail(`a value is ${term.type[0].kind} here`);
    return native("js::must($0)", present(term.type), term);
  }

  /** How the value that goes into a field is used. */
  useOfField(name: unknown): Use {
    return this.analysis.testedFields.has(name as string) ? Use.Condition : Use.Strict;
  }

  /** The shape of what the current expression makes. `part` tells several apart. */
  shape(kind: ShapeKind, part = ""): Shape {
    return this.instance.shapes.at([this.site, kind, part], () => new Shape(kind)).root;
  }

  /** Records that `term` goes into `slot`, and converts it to suit. */
  store(slot: Slot, term: Term): Term {
    slot.add(term.type);
    return convert(term, slot.type);
  }

  builtin(path: string): Term {
    return this.callable(this.analysis.builtins.at([path], () => ({ kind: "builtin", path })));
  }

  callable(callable: Callable): Term {
    return { kind: "callable", callable, type: [{ kind: "function", callables: [callable] }] };
  }
}
