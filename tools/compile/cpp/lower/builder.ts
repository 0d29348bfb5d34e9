/** The state of lowering one module: where instructions go, and what each name stands for. */
import ts from "typescript";
import {
  type Annotation,
  type Attributes,
  type Block,
  type Constant,
  constant,
  type Fn,
  type Implicit,
  type Instruction,
  instruction,
  type Label,
  type Place,
  Scope,
  Variable,
} from "../ir/ir.ts";
import { HIDDEN_MARK, slotKey } from "../ir/kinds.ts";
import type { Opcode } from "../ir/opcodes.ts";
import { lineOf, preludePath, type Source } from "./sources.ts";

/** An export of a module, or without a key all of them. */
export interface Import {
  path: string;
  key?: string;
}

/** A name for a variable. */
export interface Local {
  variable: Variable;
  /** A `var` and what a `switch` declares are `loose`: they exist in all of their scope. */
  form: "let" | "const" | "loose";
  /** Whether lowering has passed its declaration. */
  isDeclared: boolean;
}

/** What a name stands for. */
export type Binding = Local | Import | { refusal: string } | PrivateName;

/** `#name`. Its `brand` is the variable of its class, and the key under which an instance keeps that. */
export interface PrivateName {
  privateKey: string;
  brand?: { owner: Variable; key?: string };
}

/** The names that one block or function declares. */
export class Names {
  readonly values: Map<string, Binding> = new Map();
  /** The types that demand something of a number. */
  readonly types: Map<string, Annotation> = new Map();
  constructor(readonly parent?: Names) {}

  value(name: string): Binding | undefined {
    return this.values.get(name) ?? this.parent?.value(name);
  }

  type(name: string): Annotation | undefined {
    return this.types.get(name) ?? this.parent?.type(name);
  }
}

/** A statement that a jump may go to or pass through. */
export interface Enclosure {
  names?: string[];
  breakLabel?: Label;
  /** Whether a `break` without a label stops here. */
  takesBreak?: boolean;
  continue?: () => void;
  /** What a jump out of it must do on the way; `goOn` lowers the rest of the jump. */
  leave?: (goOn: () => void) => void;
}

/** What `this`, `super` and `arguments` refer to. */
export interface Receiver {
  fn?: Fn;
  scope?: Scope;
  /** In a static initialiser, the class. */
  self?: Variable;
  /** In a member of a derived class, the parent class. */
  parent?: Variable;
  isStatic?: boolean;
  /** In a constructor, what lowers the fields' initialisers. */
  initialiseFields?: () => void;
}

/** What changes from one function or block to the next. */
export interface Position {
  fn: Fn;
  scope: Scope;
  names: Names;
  receiver: Receiver;
  /** Innermost last. */
  enclosures: Enclosure[];
  /** Inside a generator or an async function, the object that drives it. */
  coroutine?: { self: Variable; isAsync: boolean; isGenerator: boolean };
  /** Whether the code here runs at most once. */
  isOnce: boolean;
  /** Whether it is CommonJS, and outside any class or "use strict". */
  isSloppy?: boolean;
}

/** Appends instructions. */
export class Builder {
  place: Place;
  /** Those of the statement that is being lowered. */
  comments?: string[];
  private instructions: Instruction[];

  constructor(readonly source: Source, public at: Position, readonly isEntry: boolean) {
    this.place = at.fn.place;
    this.instructions = at.fn.body.instructions;
  }

  get isPrelude(): boolean {
    return this.source.module.origin === "prelude";
  }

  /** Whether the functions here are lowered only when they are needed, so that any of them may use any variable. */
  get isLazy(): boolean {
    return this.isPrelude && !this.at.fn.outer && this.at.isOnce;
  }

  get isSloppy(): boolean {
    return !!this.at.isSloppy;
  }

  /** Moves to the line of `node`. */
  seek(node: ts.Node): Place {
    const line = lineOf(node, this.source.file);
    return this.place = line === this.place.line ? this.place : { module: this.source.module, line };
  }

  add(op: Opcode, operands: Instruction[] = [], rest: Attributes & { blocks?: Block[] } = {}): Instruction {
    const made = instruction(op, operands, this.place, { comments: this.comments, ...rest });
    this.instructions.push(made);
    return made;
  }

  constant(value: Constant, spelling?: string): Instruction {
    return constant(value, this.place, spelling);
  }

  refuse(message: string): Instruction {
    return this.add("refuse", [], { key: message });
  }

  /** The instructions that `lower` adds, as a block of their own. */
  block(lower: () => Instruction | void): Block {
    const [outer, { place, comments }] = [this.instructions, this];
    const instructions = this.instructions = [];
    const result = lower() ?? undefined;
    Object.assign(this, { instructions: outer, place, comments });
    return { instructions, result };
  }

  branch(
    condition: Instruction,
    then: () => Instruction | void,
    otherwise = (): Instruction | void => {},
  ): Instruction {
    return this.add("if", [condition], { blocks: [this.block(then), this.block(otherwise)] });
  }

  /** Runs `lower` at another position. */
  with<T>(changes: Partial<Position>, lower: () => T): T {
    const outer = this.at;
    this.at = { ...outer, ...changes };
    const result = lower();
    this.at = outer;
    return result;
  }

  /** Runs `lower` in a new scope. */
  scoped<T>(lower: () => T): T {
    const { fn, scope: outer, names, enclosures } = this.at;
    const scope = new Scope(fn, outer, enclosures.some((enclosure) => enclosure.continue));
    this.add("enter", [], { scope });
    return this.with({ scope, names: new Names(names) }, lower);
  }

  /** Declares a name in the current scope. */
  declare(name: string, form: Local["form"], isMutable = false): Local {
    const local = { variable: new Variable(name, this.at.scope), form, isDeclared: form === "loose" };
    if (form === "loose") local.variable.startsAs = "undefined";
    if (this.isLazy) capture(Object.assign(local.variable, { isReassigned: isMutable, isChangedInside: isMutable }));
    this.at.names.values.set(name, local);
    return local;
  }

  /** A variable without a name in the source, which holds `value`. */
  hold(name: string, value: Instruction): Variable {
    const variable = Object.assign(new Variable(name, this.at.scope), { isTemporary: true });
    if (this.isLazy) capture(variable);
    this.add("initialise", [value], { variable });
    return variable;
  }

  load(variable: Variable): Instruction {
    this.use(variable);
    return this.add("load", [], { variable });
  }

  store(variable: Variable, value: Instruction): void {
    variable.isReassigned = true;
    variable.isChangedInside ||= this.use(variable);
    this.add("store", [this.annotated(value, variable.annotation)], { variable });
  }

  annotated(value: Instruction, annotation: Annotation | undefined): Instruction {
    return annotation ? this.add("annotate", [value], { annotation }) : value;
  }

  /** The variable for `this`, `arguments` or the like, of the nearest function that has them. */
  implicit(input: Implicit): Variable | undefined {
    const { fn, scope } = this.at.receiver;
    if (fn && !fn.implicit.has(input)) fn.implicit.set(input, new Variable(input === "this" ? "self" : input, scope));
    return fn?.implicit.get(input);
  }

  /** The key of a property with a written name. */
  key(name: string): Instruction {
    const binding = name[0] === "#" && this.at.names.value(name);
    if (binding && "privateKey" in binding) return this.constant(HIDDEN_MARK + binding.privateKey);
    return this.constant(this.isPrelude && /^\$\w/.test(name) ? slotKey(name.slice(1)) : name);
  }

  /** Calls an export of the prelude's `operations.ts`. */
  callPrelude(key: string, ...values: Instruction[]): Instruction {
    const callee = this.add("import", [], { path: preludePath("operations"), key });
    return this.add("call", [callee, this.constant(undefined), ...values]);
  }

  callMethod(object: Instruction, key: string, ...values: Instruction[]): Instruction {
    return this.add("call", [this.add("get", [object, this.constant(key)]), object, ...values]);
  }

  /** Notes a mention of a variable, and says whether it is another function's. */
  private use(variable: Variable): boolean {
    if (variable.scope!.owner === this.at.fn) return false;
    capture(variable);
    return true;
  }
}

/** Marks a variable as used outside its own function. */
export function capture(variable: Variable): void {
  if (!variable.isCaptured) variable.scope!.captured.push(variable);
  variable.isCaptured = true;
}

/** Whether `node` is written with a keyword such as `static`. */
export function hasModifier(node: ts.Node, kind: ts.SyntaxKind): boolean {
  return ts.canHaveModifiers(node) && !!ts.getModifiers(node)?.some((modifier) => modifier.kind === kind);
}

/** Looks through brackets, and through what only the type checker reads. */
export function bare(node: ts.Expression): ts.Expression {
  const isWrapper = ts.isParenthesizedExpression(node) || ts.isAssertionExpression(node) ||
    ts.isNonNullExpression(node) || ts.isSatisfiesExpression(node) || ts.isExpressionWithTypeArguments(node);
  return isWrapper ? bare(node.expression) : node;
}

/** Whether `node` or anything in it passes `test`. It enters only the nodes that pass `enters`. */
export function mentions(node: ts.Node, test: (node: ts.Node) => boolean, enters = (_: ts.Node) => true): boolean {
  return test(node) || (enters(node) && !!ts.forEachChild(node, (child) => mentions(child, test, enters)));
}

/** Whether `node` is an identifier with this text that nothing in scope declares. */
export function isFree(b: Builder, node: ts.Node, name: string): boolean {
  return ts.isIdentifier(node) && node.text === name && !b.at.names.value(name);
}

/** Whether a file or a function's body begins with "use strict". */
export function saysStrict({ statements: [first] }: ts.SourceFile | ts.Block): boolean {
  return !!first && ts.isExpressionStatement(first) && ts.isStringLiteral(first.expression) &&
    first.expression.text === "use strict";
}
