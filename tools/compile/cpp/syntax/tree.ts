/** The small language that TypeScript is lowered to: no types, no patterns, and every name resolved. */

/** One source file. */
export interface Module {
  path: string;
  /** Its name in messages and in the C++, which is the same on every machine. */
  label: string;
  text: string;
}

/** The label of the compiler's own modules, in `prelude/`. */
export const PRELUDE_LABEL = "podium/prelude";

/** A line of a module, counted from 1. */
export interface Place {
  module: Module;
  line: number;
}

/** What the annotations `int` and `float` demand of a place, or of the items of the array in it. */
export type Pin = "int" | "float" | { items: Pin };

/**
 * What is done with a value, which decides what a read outside an array gives. A `Strict` use stops the program; the
 * others get `undefined`. A `Spare` value may never be used.
 */
export enum Use {
  Strict,
  Spare,
  Compared,
  Condition,
  Tested,
}

/** A block, a loop's head or a function's body. */
export class Scope {
  readonly variables: Variable[] = [];
  /** `repeats` says that one call of `owner` may enter it many times. */
  constructor(readonly owner: FunctionNode, readonly parent: Scope | undefined, readonly repeats: boolean) {}
}

/** A variable, a parameter, or a temporary of the compiler's. */
export class Variable {
  pin?: Pin;
  /** The function or class that it names for all its life. */
  fixed?: FunctionNode | ClassNode;
  isConstant = false;
  /** Whether anything but its declaration assigns it. */
  reassigned = false;
  /** Whether a function other than its own assigns it. */
  isChangedInside = false;
  /** Whether its value says where the program runs, as that of a `DEBUG` flag may. Inference sets it. */
  asksEnvironment = false;
  /** Whether it exists from the start of its scope, as a `var` does. */
  hoisted = false;
  /** Whether it may be read before it is assigned. */
  maybeUnset = false;
  /** Whether it is a parameter that is only ever cut to 64 bits or fewer, by `BigInt.asUintN` or `asIntN`. */
  isWrapped = false;
  /** Whether its annotation rules out undefined. */
  definite = false;
  /** The variable that it takes over from: `s = s.split(" ")` makes a new one, which may have another type. */
  previous?: Variable;
  /** The most that any reader asks of its value. Inference raises it. */
  demand: Use = Use.Strict;
  comments: string[] = [];
  constructor(readonly name: string, readonly scope: Scope) {
    scope.variables.push(this);
  }
}

/** A function, method or arrow function; or the whole program. */
export class FunctionNode {
  readonly scope: Scope;
  parameters: Variable[] = [];
  rest?: Variable;
  /** `this`, if it uses that. */
  self?: Variable;
  body: Statement[] = [];
  comments: string[] = [];
  isGenerator = false;
  isAsync = false;
  /** Whether it is a member of a class, and so is called without a closure. */
  isMethod = false;
  /** Whether its declared result rules out reaching the end of its body. */
  mustReturn = false;
  /** Whether it looks at what kind of value it was given, and so may call itself with another kind. */
  testsKinds = false;
  resultPin?: Pin;
  /** The most that any caller asks of its result. Inference raises it. */
  demand: Use = Use.Strict;
  /** The class that it constructs. */
  constructs?: ClassNode;
  /** As a constructor: the fields that it assigns before anything can read them. */
  initialised = new Set<string>();
  /** As a constructor: whether it lets other code see the object. */
  leaksThis = false;
  constructor(readonly name: string, readonly place: Place, outer: Scope | undefined) {
    this.scope = new Scope(this, outer, false);
  }
}

/** A class, or a function that is used as one. */
export class ClassNode {
  parent?: Variable;
  /** Whether `name` is written in its declaration, and is not one that the compiler chose. */
  isDeclared = false;
  /** Methods by name, and accessors as `get name` and `set name`. */
  readonly members = new Map<string, FunctionNode>();
  readonly statics = new Map<string, Variable>();
  readonly fields = new Map<string, { pin?: Pin; definite: boolean; comments: string[] }>();
  comments: string[] = [];
  constructor(readonly name: string, readonly create: FunctionNode) {
    create.constructs = this;
  }
}

/** A primitive value. */
export type Constant = number | bigint | string | boolean | null | undefined;

/** An item of an array literal or of a call's arguments. */
export type Item = Expression | { kind: "spread"; value: Expression; place: Place };

/** A part of an object literal. One without a key is spread. */
export interface Property {
  key?: string | Expression;
  value: Expression;
  /** The keys that a spread leaves out, as the rest of a pattern does. */
  omits?: string[];
}

/** An expression, without its place. */
export type Form =
  | { kind: "constant"; value: Constant; spelling?: string }
  | { kind: "template"; parts: Expression[] }
  /** `first` marks a read that is certain to come before any other. */
  | { kind: "variable"; variable: Variable; first?: boolean }
  /** Something that the program does not define, such as `Math` or `fs.readFileSync`. */
  | { kind: "builtin"; path: string }
  | { kind: "function"; node: FunctionNode }
  | { kind: "class"; node: ClassNode }
  | { kind: "array"; items: Item[]; pin?: Pin }
  | { kind: "object"; properties: Property[] }
  | { kind: "member"; object: Expression; name: string }
  | { kind: "index"; object: Expression; index: Expression }
  /** Makes any iterable fit for reading its first `count` items by index. */
  | { kind: "unpack"; value: Expression; count: number }
  /** `mayLack` says that the source allows for a result of undefined, as `map.get(key)` without a `!` does. */
  | { kind: "call"; callee: Expression; items: Item[]; mayLack?: boolean }
  | { kind: "new"; callee: Expression; items: Item[]; pin?: Pin }
  /** Calls the parent's `member`, or without one its constructor. */
  | { kind: "super"; of: ClassNode; member?: string; self: Expression; items: Item[] }
  | { kind: "unary"; operator: string; operand: Expression }
  | { kind: "binary"; operator: string; left: Expression; right: Expression }
  /** `default` is `??` for undefined alone. */
  | { kind: "logical"; operator: "&&" | "||" | "??" | "default"; left: Expression; right: Expression }
  | { kind: "conditional"; test: Expression; then: Expression; otherwise: Expression }
  /** `initialises` marks a constructor's assignment to an object that nothing else has seen. */
  | { kind: "assign"; target: Expression; value: Expression; initialises?: boolean }
  | { kind: "update"; target: Expression; operator: "+" | "-"; prefix: boolean }
  | { kind: "declare"; variable: Variable; value?: Expression }
  | { kind: "sequence"; steps: Expression[] }
  | { kind: "await"; value: Expression }
  /** Refused, but only if the program can reach it. */
  | { kind: "unsupported"; message: string };

/** An expression. */
export type Expression = Form & { place: Place };

/** The expressions of one kind. */
export type ExpressionOf<Kind extends Form["kind"]> = Extract<Expression, { kind: Kind }>;

/** What `break` and `continue` refer to. */
export class Label {
  constructor(readonly name: string) {}
}

/** Statements with a scope of their own. */
export interface Block {
  scope: Scope;
  body: Statement[];
}

/** A statement, without its place. */
export type Action =
  | { kind: "evaluate"; value: Expression }
  | { kind: "block"; block: Block; label?: Label }
  | { kind: "if"; test: Expression; then: Block; otherwise?: Block }
  | {
    kind: "loop";
    label: Label;
    scope: Scope;
    start: Expression[];
    test?: Expression;
    step?: Expression;
    testsLast: boolean;
    block: Block;
  }
  /** `variable` belongs to the block. */
  | { kind: "each"; label: Label; variable: Variable; source: Expression; block: Block }
  | { kind: "switch"; label: Label; scope: Scope; value: Expression; cases: { test?: Expression; body: Statement[] }[] }
  | { kind: "break" | "continue"; label: Label }
  | { kind: "return" | "throw" | "yield"; value: Expression }
  | { kind: "try"; block: Block; variable?: Variable; handler?: Block; finalizer?: Block };

/** A statement. Among its comments, "" stands for a blank line. */
export type Statement = Action & { place: Place; comments?: string[] };

/** A program and all that it imports. */
export interface Program {
  main: FunctionNode;
  /** The compiler's own functions in `prelude/`, by name. */
  prelude: Map<string, Variable>;
  /** What the program adds to built-in prototypes, as in `Array.last`. */
  extensions: Map<string, FunctionNode>;
  /** The names of declared object types, by their sorted field names. */
  typeNames: Map<string, string>;
  /** True for the fields that the program's types let it read only where they are present. */
  variantFields: Map<string, boolean>;
}

/** A node of the tree. */
export type Node = Item | Statement;

/** The nodes directly inside `node`, in the order in which they are written. It does not enter functions. */
export function childrenOf(node: Node): Node[] {
  const children: Node[] = [];
  const gather = (value: unknown): void => {
    if (Array.isArray(value)) value.forEach(gather);
    else if (typeof value !== "object" || value?.constructor !== Object) return;
    else if ("kind" in value) children.push(value as Node);
    else if (!("line" in value)) Object.values(value).forEach(gather);
  };
  Object.values(node).forEach(gather);
  return children;
}

/** Whether `node` or anything in it passes `test`. */
export function contains(node: Node, test: (node: Node) => boolean): boolean {
  return test(node) || childrenOf(node).some((child) => contains(child, test));
}

/** Whether an expression is `undefined` or `null`, written out. */
export function isNullishLiteral(expression: Expression): boolean {
  return expression.kind === "constant" && (expression.value === undefined || expression.value === null);
}

/** Whether `node` itself assigns or updates `variable`. */
export function storesTo(node: Node | undefined, variable: Variable): boolean {
  return (node?.kind === "assign" || node?.kind === "update") && node.target.kind === "variable" &&
    node.target.variable === variable;
}

/** Whether `node` has an assignment or a call in it. A getter is taken to change nothing. */
export function mayWrite(node: Node): boolean {
  return contains(
    node,
    (inner) =>
      /^(call|new|super|assign|update|await)$/.test(inner.kind) ||
      (inner.kind === "unary" && inner.operator === "delete"),
  );
}
