/**
 * The intermediate representation. A function is a block of instructions, each of which computes one value, once, in
 * JavaScript's order. Branches, loops and handlers stay nested blocks, and the source's variables stay variables.
 *
 * Lowering gives *generic* IR, in which an instruction means what JavaScript's operator means for any operands. The
 * specialiser turns that into *typed* IR, in which each instruction does one thing to operands of known kinds.
 */
import { Flag } from "./facts.ts";
import { FUNCTION } from "./kinds.ts";
import type { Opcode } from "./opcodes.ts";
import { NEVER, ofClosures, ofConstant, type Prototype, type Shape, Slot, type Type } from "./types.ts";

/** A primitive value. A symbol is a string that starts with `SYMBOL_MARK`. */
export type Constant = number | bigint | string | boolean | null | undefined;

/** One source file. */
export interface Module {
  path: string;
  /** Its name in messages and in the C++, which is the same on every machine. */
  label: string;
  text: string;
  origin: "user" | "library" | "package" | "prelude";
}

/** A line of a module, counted from 1. */
export interface Place {
  module: Module;
  line: number;
}

/** What `int` or `float` demands of a number, or of the items of an array. */
export type Annotation = "int" | "float" | { items: Annotation };

/** Instructions, and the value that they give if they run to their end. */
export interface Block {
  instructions: Instruction[];
  result?: Instruction;
}

/** What `break` and `continue` refer to. */
export class Label {
  constructor(readonly name: string) {}
}

/** What only some opcodes have. */
export interface Attributes {
  constant?: Constant;
  /** The name of a property, an export, an operator or a primitive; or a message. */
  key?: string;
  variable?: Variable;
  /** The two items that the block of a `sort` compares. */
  variables?: Variable[];
  scope?: Scope;
  label?: Label;
  /** The function that is called, or made a closure of. */
  target?: Fn;
  closure?: Closure;
  /** The path of the module that is imported. */
  path?: string;
  /** A set of kinds. */
  kinds?: number;
  /** The place that is read or written. */
  slot?: Slot;
  /** The places that the operands of a new object or array go to. */
  slots?: Slot[];
  prototypes?: Prototype[];
  annotation?: Annotation;
  /** Whether it may guess, and start the program over if it is wrong. */
  guesses?: boolean;
  /** Whether its result is only tested, so that it must cope with an undefined operand on the spot. */
  isTested?: boolean;
  /** What to call its value in the C++; for a number, how the source spells it. */
  name?: string;
  /** The comments before it, in which "" stands for a blank line. */
  comments?: string[];
}

/** One operation, and the value that it gives. A constant stands in no block. */
export interface Instruction extends Attributes {
  readonly id: number;
  op: Opcode;
  operands: Instruction[];
  blocks: Block[];
  place: Place;
  /** In typed IR. */
  type: Type;
  /** For the pass that is running to use as it likes, which is quicker than a map. */
  mark: number;
}

let count = 0;

/** Shared by the instructions that have no blocks. */
export const NO_BLOCKS: Block[] = [];

/** A copy of an instruction, with other operands. It shares the blocks. */
export function copyOf(one: Omit<Instruction, "id">, operands: Instruction[], place: Place = one.place): Instruction {
  // Every instruction has every member, in one order, since V8 is several times quicker on objects of one layout.
  const { op, blocks, type, constant, key, variable, variables, scope, label, target, closure, path, kinds, slot } =
    one;
  const { slots, prototypes, annotation, guesses, isTested, name, comments, mark } = one;
  // deno-fmt-ignore
  return {
    id: count++, op, operands, blocks, type, mark, variable, target, label, key, slot, slots, guesses, place, constant,
    variables, scope, closure, path, kinds, prototypes, annotation, isTested, name, comments,
  };
}

const BLANK = copyOf({ op: "constant", operands: [], blocks: NO_BLOCKS, type: NEVER, place: undefined!, mark: 0 }, []);

/** A new instruction. */
export function instruction(
  op: Opcode,
  operands: Instruction[],
  place: Place,
  rest?: Attributes & { type?: Type; blocks?: Block[] },
): Instruction {
  const made = copyOf(BLANK, operands, place);
  made.op = op;
  return rest ? Object.assign(made, rest) : made;
}

/** A new constant. */
export function constant(value: Constant, place: Place, name?: string): Instruction {
  const made = copyOf(BLANK, BLANK.operands, place);
  made.constant = value;
  made.type = ofConstant(value);
  made.name = name;
  return made;
}

/** The variables that are made together, each time that a block or a function is entered. */
export class Scope {
  /** Those that another function uses. */
  readonly captured: Variable[] = [];
  /** In typed IR: whether it is entered at most once, so that its variables are globals. */
  isGlobal = false;
  /** `repeats` says that one call of its function may enter it many times. */
  constructor(readonly owner: Fn | undefined, readonly parent: Scope | undefined, readonly repeats: boolean) {}
}

/** A variable, a parameter, or a temporary of the compiler's. */
export class Variable {
  readonly id: number = count++;
  /** In typed IR, what it holds. */
  slot: Slot = new Slot();
  annotation?: Annotation;
  comments: string[] = [];
  isCaptured = false;
  isReassigned = false;
  /** Whether a function other than its own assigns it. */
  isChangedInside = false;
  /** In typed IR: whether it is the compiler's or the prelude's, so that its name is not worth keeping. */
  isTemporary = false;
  /** Whether it is a temporary that has the name of a parameter of the user's. */
  isUsers = false;
  /** Whether the program may cope with its being undefined, and whether it asks just that. */
  isTested = false;
  isProbed = false;
  /** What it holds until its first store, if a function may read it by then. */
  startsAs?: "undefined" | "uninitialised";
  /** The function of a module that it names for all its life. */
  fixed?: Fn;
  constructor(readonly name: string, public scope?: Scope) {}
}

/** What a function is given besides its parameters. */
export type Implicit = "this" | "newTarget" | "count" | "arguments" | "rest";

/** A function. In typed IR, one instance of one. */
export class Fn {
  readonly id: number = count++;
  body: Block = { instructions: [] };
  parameters: Variable[] = [];
  comments: string[] = [];
  /** Whether it runs at most once, as a module does. */
  isOnce = false;
  /** Whether each call goes on from where the last one was suspended. */
  isCoroutine = false;

  // Generic IR.
  /** Until one of the prelude's is first needed: what gives it its parameters and its body. */
  lower?: () => void;
  readonly implicit: Map<Implicit, Variable> = new Map();
  form: "function" | "arrow" | "method" | "class" | "derived" = "function";
  isGenerator = false;
  /** Its `name` and `length`, as JavaScript has them. */
  declaredName = "";
  length = 0;
  /** Whether it asks what kind of value it was given, and so may call itself with another kind. */
  testsKinds = false;
  resultAnnotation?: Annotation;

  // Typed IR.
  result: Slot = new Slot();
  /** Whether any caller uses the result. */
  hasResult = true;
  closure?: Closure;
  /** Whether it is only the first tests of a recursive function, and calls another for the rest. */
  isGuard = false;

  /** `outer` is the scope that it is written in. */
  constructor(readonly name: string, readonly place: Place, readonly outer: Scope | undefined) {}
}

/** A function as a value: its code, in the scope of one instance of the function around it. Or else a singleton. */
export class Closure {
  readonly id: number = count++;
  /** Whether the program can tell apart the values that it stands for, or reads their properties. */
  readonly needsRecord: Flag = new Flag();
  readonly needsPrototype: Flag = new Flag();
  /** The objects that hold those properties. */
  record?: Shape;
  /** A static closure is made once, so it is a constant. */
  constructor(
    readonly source: Fn,
    readonly scope: Scope | undefined,
    readonly isStatic: boolean,
    readonly kind: number = FUNCTION,
  ) {}
}

/** A static closure as a constant. */
export function closureConstant(closure: Closure, place: Place): Instruction {
  return instruction("constant", [], place, { closure, type: ofClosures([closure]) });
}
