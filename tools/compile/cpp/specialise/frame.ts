/** One run of one instance: it appends typed instructions, and follows what they show of types. */
import {
  type Attributes,
  type Block,
  type Constant,
  constant,
  type Instruction,
  instruction,
  type Label,
  type Place,
  type Variable,
} from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import type { Opcode } from "../ir/opcodes.ts";
import {
  BOOLEAN,
  constantOf,
  isConstant,
  isOnly,
  join,
  NEVER,
  only,
  Shape,
  type Type,
  UNDEFINED,
} from "../ir/types.ts";
import type { Analysis, Instance } from "./analysis.ts";
import { bound, EMPTY, type Environment, merged } from "./environment.ts";

/** Thrown to abandon a block whose rest cannot be reached, at least as far as is yet known. */
export const UNREACHABLE: unique symbol = Symbol("unreachable");
/** Thrown to pass over an instruction that is refused, so that the next refusal is found too. */
export const REFUSED: unique symbol = Symbol("refused");

/** Adds some instructions, and gives their value. */
export type Build = () => Instruction | void;

/** A typed block, and the environment at its end. */
export interface Region {
  block: Block;
  environment?: Environment;
}

type Outcomes = [whenTrue: Environment | undefined, whenFalse: Environment | undefined];

/** The kinds whose values are all falsy, and those that have a falsy value. */
const FALSY = K.NULLISH;
const SOMETIMES_FALSY = K.PRIMITIVE & ~K.SYMBOL;

/** The value that `value` is, but for its type. */
export function underlying(value: Instruction): Instruction {
  return value.op === "narrow" ? underlying(value.operands[0]) : value;
}

/** The state of a run. */
export class Frame {
  environment: Environment = EMPTY;
  /** The generic instruction that is being specialised. */
  source?: Instruction;
  place: Place;
  /** The typed value of each generic one. */
  readonly values: Map<Instruction, Instruction> = new Map();
  /** The environments in which each label is jumped to. */
  readonly breaks: Map<Label, Environment | undefined> = new Map();
  readonly continues: Map<Label, Environment | undefined> = new Map();
  /** For each `try` around this point, every environment that its body has had. */
  readonly attempts: (Environment | undefined)[] = [];
  /** How many of those have a `catch` that the program wrote. */
  expectedFailures = 0;
  /** The shapes of the arrays whose items it has tested for being there. */
  readonly probed: Set<Shape> = new Set();
  /** What this run has returned. */
  returned: Type = NEVER;
  /** How many loops are around this point. */
  loops = 0;
  /** For a value that was read from another: what it was for each kind of that one, or else the key of a shared read. */
  readonly lookups: Map<Instruction, Map<number, Type> | Instruction> = new Map();

  private instructions: Instruction[] = [];
  /** The variables that hold a value, for as long as they have these definitions. */
  private readonly holders = new Map<Instruction, { variable: Variable; definitions?: readonly Variable[] }[]>();
  private readonly conditions = new Map<Instruction, { after: Environment; outcomes: Outcomes }>();
  /** Which case of which dispatch this is, and how many sites it has had. */
  private readonly dispatches: string[] = [];
  private path = "";
  private count = 0;

  constructor(readonly analysis: Analysis, readonly instance: Instance) {
    this.place = instance.source.place;
  }

  get isPrelude(): boolean {
    return this.instance.source.place.module.origin === "prelude";
  }

  get isPackage(): boolean {
    return this.instance.source.place.module.origin === "package";
  }

  /** Whether a guess may be made here. Inside a `try`, what would fail is likely to be expected. */
  get mayGuess(): boolean {
    return !this.isPrelude && !this.expectedFailures && this.analysis.guessing.allows(this.place);
  }

  /** Moves on to a generic instruction. */
  seek(source: Instruction): void {
    this.source = source;
    this.place = source.place;
    this.moveTo("", 0);
  }

  /** A name for this point of the instance, which is the same in each run. */
  site(what: string | number): string {
    return `${this.source?.id} ${this.path} ${this.count++} ${what}`;
  }

  /** The shape of what is allocated at this point. `setUp` is called the first time. */
  allocate(kind: number, name: string, setUp?: (shape: Shape) => void): Shape {
    const [site, { shapes }] = [this.site(kind), this.instance];
    if (!shapes.has(site)) {
      shapes.set(site, new Shape(name));
      setUp?.(shapes.get(site)!);
    }
    return shapes.get(site)!.root;
  }

  /** Appends an instruction. If it can give no value, the block ends here. */
  add(op: Opcode, operands: Instruction[], type: Type, rest?: Attributes & { blocks?: Block[] }): Instruction {
    const made = instruction(op, operands, this.place, rest);
    made.type = type;
    made.comments = this.source?.comments;
    this.instructions.push(made);
    this.instance.work++;
    if (!type.kinds) throw UNREACHABLE;
    return made;
  }

  /** Appends an instruction that gives nothing. */
  perform(op: Opcode, operands: Instruction[], rest?: Attributes & { blocks?: Block[] }): Instruction {
    return this.add(op, operands, UNDEFINED, rest);
  }

  /** Appends an instruction that ends the block. */
  leave(op: Opcode, operands: Instruction[] = [], rest?: Attributes): never {
    return this.add(op, operands, NEVER, rest) as never;
  }

  constant(value: Constant, type?: Type): Instruction {
    const made = constant(value, this.place);
    made.type = type ?? made.type;
    return made;
  }

  refuse(message: string): never {
    this.perform("refuse", [], { key: message });
    throw REFUSED;
  }

  /** What `build` adds from `environment` on, as a block of its own. */
  region(environment: Environment | undefined, build: Build, label = ""): Region {
    const { instructions: outer, path, count, source, place, environment: before } = this;
    const region: Region = { block: { instructions: this.instructions = [] } };
    this.analysis.openBlocks++;
    try {
      if (!environment) throw UNREACHABLE;
      this.environment = environment;
      this.moveTo(`${path}/${count}.${label}`, 0);
      region.block.result = build() ?? undefined;
      region.environment = this.environment;
    } catch (thrown) {
      if (thrown !== UNREACHABLE && thrown !== REFUSED) throw thrown;
      if (this.instructions.at(-1)?.type.kinds !== 0) this.instructions.push(instruction("unreachable", [], place));
    }
    this.analysis.openBlocks--;
    this.instructions = outer;
    this.source = source;
    this.place = place;
    this.environment = before;
    this.moveTo(path, count);
    return region;
  }

  /** Goes on in `environment`, after an instruction with blocks. */
  join(
    op: Opcode,
    operands: Instruction[],
    environment: Environment | undefined,
    rest: Attributes & { blocks: Block[] },
  ): void {
    this.add(op, operands, environment ? UNDEFINED : NEVER, rest);
    this.environment = environment!;
  }

  /** `condition ? then() : otherwise()`. Only a side that can be taken is built. */
  branch(condition: Instruction, then: Build, otherwise: Build = () => {}): Instruction {
    if (isConstant(condition.type)) {
      const isTrue = constantOf(condition.type);
      return this.under(`${this.path}/${this.count}.${isTrue}`, isTrue ? then : otherwise);
    }
    const [whenTrue, whenFalse] = this.outcomes(condition, this.environment);
    const sides = [this.region(whenTrue, then, "true"), this.region(whenFalse, otherwise, "false")];
    const reached = sides.filter(({ environment }) => environment);
    const type = reached.reduce((all, { block }) => join(all, block.result?.type ?? UNDEFINED), NEVER);
    const made = this.add("if", [condition], type, { blocks: sides.map(({ block }) => block) });
    this.count++;
    this.environment = merged(sides[0].environment, sides[1].environment)!;
    if (type.kinds === K.BOOLEAN) {
      const ends = reached.map(({ block, environment }) => this.outcomes(block.result!, environment!));
      const outcomes = [0, 1].map((i) => merged(ends[0][i], ends[1]?.[i])) as Outcomes;
      this.conditions.set(made, { after: this.environment, outcomes });
    }
    return made;
  }

  /** Builds `handle` for the part of `value` in each of some sets of kinds, which by default are its single kinds. */
  dispatch(
    value: Instruction,
    handle: (value: Instruction, kinds: number) => Instruction | void,
    groups: number[] = K.eachKind(value.type.kinds).reverse(),
  ): Instruction {
    const cases = groups.filter((kinds) => kinds & value.type.kinds);
    const from = (i: number, left: number): Instruction => {
      const rest = this.narrow(value, left);
      const take = (): Instruction => {
        const part = this.narrow(rest, cases[i]);
        return this.inCase(part.type.kinds & -part.type.kinds, () => handle(part, part.type.kinds));
      };
      if (!(rest.type.kinds & cases[i])) return from(i + 1, left);
      if (isOnly(rest.type, cases[i])) return take();
      return this.branch(this.is(rest, cases[i]), take, () => from(i + 1, left & ~cases[i]));
    };
    return this.withCases(() => from(0, K.ANY));
  }

  /** Runs `build`, in which each `inCase` keeps its sites, whatever other cases a later run adds. */
  withCases(build: () => Instruction): Instruction {
    const { path, count } = this;
    this.dispatches.push(`${path}/${count}`);
    try {
      return build();
    } finally {
      this.dispatches.pop();
      this.moveTo(path, count + 1);
    }
  }

  inCase(name: string | number, build: Build): Instruction {
    return this.under(`${this.dispatches.at(-1)}:${name}`, build);
  }

  /** Whether `value` has one of `kinds`. */
  is(value: Instruction, kinds: number): Instruction {
    if (isOnly(value.type, kinds) || !(value.type.kinds & kinds)) return this.constant(isOnly(value.type, kinds));
    return this.add("is", [value], BOOLEAN, { kinds: kinds & value.type.kinds });
  }

  not(condition: Instruction): Instruction {
    return isConstant(condition.type)
      ? this.constant(!constantOf(condition.type))
      : this.add("not", [condition], BOOLEAN);
  }

  /** `value`, which is known to have only `kinds`. */
  narrow(value: Instruction, kinds: number | Type): Instruction {
    const type = typeof kinds === "number" ? only(value.type, kinds) : kinds;
    return type === value.type ? value : this.add("narrow", [underlying(value)], type);
  }

  /**
   * The same, by an instruction that checks it. From here on the variables that hold it are known to have those kinds.
   */
  insist(op: "expect" | "checked", value: Instruction, kinds: number, key?: string): Instruction {
    const made = this.add(op, [value], only(value.type, kinds), { key, guesses: op === "expect" });
    this.environment = this.knowing(this.environment, value, kinds) ?? this.environment;
    return made;
  }

  /** The environments in which a condition is true and false. */
  outcomes(condition: Instruction, environment: Environment): Outcomes {
    const { op, operands: [operand], kinds, type } = condition;
    if (isConstant(type)) return constantOf(type) ? [environment, undefined] : [undefined, environment];
    if (op === "not") return this.outcomes(operand, environment).toReversed() as Outcomes;
    if (op === "is") return [this.knowing(environment, operand, kinds!), this.knowing(environment, operand, ~kinds!)];
    if (op === "truthy") {
      const isFalse = operand.type.constants.includes(false) ? K.BOOLEAN : 0;
      return [
        this.knowing(environment, operand, ~(FALSY | isFalse)),
        this.knowing(environment, operand, SOMETIMES_FALSY),
      ];
    }
    if (op === "equal" || op === "compare") {
      const [left, right] = condition.operands;
      const shared = op === "equal" ? left.type.kinds & right.type.kinds : ~K.UNDEFINED;
      const known = this.knowing(environment, left, shared);
      return [known && this.knowing(known, right, shared), environment];
    }
    const known = this.conditions.get(condition);
    return known?.after === environment ? known.outcomes : [environment, environment];
  }

  /** Notes that a variable holds `value` until it is next assigned. */
  noteHolder(value: Instruction, variable: Variable): void {
    const holder = { variable, definitions: this.environment.variables.get(variable)?.definitions };
    this.holders.get(underlying(value))?.push(holder) ?? this.holders.set(underlying(value), [holder]);
  }

  private moveTo(path: string, count: number): void {
    this.path = path;
    this.count = count;
  }

  /** Runs `build` in the current block, under a path of its own. */
  private under(inner: string, build: Build): Instruction {
    const { path, count } = this;
    this.moveTo(inner, 0);
    const value = build() ?? this.constant(undefined);
    this.moveTo(path, count + 1);
    return value;
  }

  /** `environment`, once `value` is known to have only `kinds`. */
  private knowing(environment: Environment, value: Instruction, kinds: number): Environment | undefined {
    const tested = underlying(value);
    const before = only(environment.values.get(tested) ?? tested.type, value.type.kinds);
    const type = only(before, kinds);
    if (type === tested.type) return environment;
    if (!type.kinds) return undefined;
    environment = { ...environment, values: new Map(environment.values).set(tested, type) };
    for (const { variable, definitions } of this.holders.get(tested) ?? []) {
      const binding = environment.variables.get(variable);
      if (binding?.definitions !== definitions) continue;
      environment = bound(environment, variable, { type, definitions: definitions ?? [] });
    }
    return environment;
  }
}
