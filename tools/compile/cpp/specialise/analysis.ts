/** What the specialiser knows of the whole program, and the instances of its functions. */
import { refusalFor } from "../../refusal.ts";
import { Fact, Flag, type Reader, readingAs } from "../ir/facts.ts";
import { Closure, Fn, type Label, type Place, Scope, Variable } from "../ir/ir.ts";
import { Shape, type Slot, type Type } from "../ir/types.ts";
import type { LoweredModule, Program } from "../lower/program.ts";

/** Which guesses the program may make. */
export interface Guessing {
  /** Whether a guess may be made on this line. */
  allows(place: Place): boolean;
  /** Whether the program has promised that its indices are in range. */
  isUnchecked: boolean;
}

/** What one place in an instance has called so far. */
export interface CallSite {
  types: Type[];
  instance?: Instance;
}

/** Calls deeper than this are specialised later, which spares the compiler's own stack. */
const DEEPEST = 40;
/** A program that uses all of the library takes half as much. */
const MOST_WORK = 1_600_000;

/** One function, for one way of calling it. */
export class Instance implements Reader {
  /** Its typed IR, which each run makes anew. */
  readonly code: Fn;
  /** The types of its arguments, in the order of `inputsOf`. */
  readonly inputs: Slot[] = [];
  /** Whether a caller looks at whether the result is undefined. */
  readonly isResultTested: Flag = new Flag();
  /** As a constructor: whether its parent gave it another object as `this`. */
  replacesThis = false;
  isDirty = true;
  isRunning = false;
  /** How often it has given a constant truth value. */
  answers = 0;
  /** How many call sites have it. */
  users = 0;
  /** Shapes with this id or a later one were made after it. */
  readonly birth: number = new Shape("").id;
  /** What sets it apart from other instances of its closure; and from those of its callers, in a recursion. */
  key = "";
  signature = "";

  // These last from run to run, so that a run changes only what new facts demand.
  readonly sites: Map<string, CallSite> = new Map();
  readonly shapes: Map<string, Shape> = new Map();
  readonly locals: Map<string, Variable> = new Map();
  readonly closures: Map<Fn, Closure> = new Map();
  readonly scopes: Map<Scope, Scope> = new Map();
  readonly loopHeads: Map<Label, Map<Variable, Type>> = new Map();

  /** `caller` is the instance that first called it, and `origin` the user's instruction that led to it. */
  constructor(
    private readonly analysis: Analysis,
    readonly source: Fn,
    readonly closure?: Closure,
    readonly caller?: Instance,
    readonly origin = 0,
  ) {
    const { name, place, comments, isOnce, isCoroutine } = source;
    this.code = Object.assign(new Fn(name, place, undefined), { comments, isOnce, isCoroutine, closure });
    analysis.instances.set(this.code, this);
  }

  invalidate(): void {
    this.isDirty = true;
    this.analysis.dirty.add(this);
  }
}

/** The instances of one closure. */
export interface Family {
  byKey: Map<string, Instance>;
  size: number;
}

/** The state of one specialisation. */
export class Analysis {
  readonly instances: Map<Fn, Instance> = new Map();
  readonly dirty: Set<Instance> = new Set();
  readonly families: Map<Closure, Family> = new Map();

  /** The instance that makes each closure that is not static. */
  readonly makers: Map<Closure, Instance> = new Map();
  /** The functions that return something of their own making, and so get an instance for each call site. */
  readonly factories: Set<Fn> = new Set();
  /** Whether the program has a handler, whether one looks at what it caught, and whether it waits for events. */
  readonly catches: Flag = new Flag();
  readonly readsErrors: Flag = new Flag();
  readonly usesEvents: Flag = new Flag();
  /** Whether a symbol may lie among the keys of a dictionary. */
  readonly hasSymbolKeys: Flag = new Flag();

  /** How many typed instructions have been made, in all runs. */
  work = 0;

  /** What is being thrown. */
  readonly thrown: Variable = this.newGlobal("thrown");
  /** The prelude's modules that the program has reached, in the order in which they must run. */
  readonly started: Instance[] = [];
  readonly startedMore: Fact = new Fact();

  private readonly modules = new Map<LoweredModule, Instance>();
  /** The typed scopes of the functions that run once, and the variables of all typed scopes. */
  private readonly onceScopes = new Map<Scope, Scope>();
  private readonly sources = new Map<Scope, Scope>();
  private readonly cells = new Map<Scope, Map<Variable, Variable>>();
  private readonly staticClosures = new Map<Fn, Closure>();
  private readonly prototypes = new Map<string, Variable>();
  private depth = 0;

  /** `specialise` makes an instance's typed IR. */
  constructor(
    readonly program: Program,
    readonly guessing: Guessing,
    private readonly specialise: (instance: Instance) => void,
  ) {}

  newGlobal(name: string): Variable {
    const scope = Object.assign(new Scope(undefined, undefined, false), { isGlobal: true });
    return Object.assign(new Variable(name, scope), { isCaptured: true, isTemporary: true });
  }

  /** The global that holds the prototype of the prelude's class of this name. */
  builtInPrototype(name: string): Variable {
    return this.prototypes.get(name) ?? this.prototypes.set(name, this.newGlobal(`${name}_prototype`)).get(name)!;
  }

  /** Brings an instance up to date, unless it is already under way. */
  run(instance: Instance, isUrgent = false): void {
    if (!instance.isDirty || instance.isRunning) return;
    if (this.depth >= DEEPEST && !isUrgent) return instance.invalidate();
    if (this.work > MOST_WORK) throw this.tooDynamic();
    this.dirty.delete(instance);
    [instance.isDirty, instance.isRunning] = [false, true];
    this.depth++;
    readingAs(instance, () => this.specialise(instance));
    this.depth--;
    instance.isRunning = false;
  }

  /** Runs instances until none learns anything. The latest go first, since they tend to be the others' callees. */
  settle(): void {
    while (this.dirty.size) {
      const instances = [...this.dirty].sort((a, b) => b.code.id - a.code.id);
      for (const instance of instances) this.run(instance);
    }
  }

  /** A refusal that names the function that has led to the most instances. */
  private tooDynamic(): Error {
    const ownerOf = (instance: Instance): Fn =>
      instance.source.place.module.origin === "prelude" && instance.caller ? ownerOf(instance.caller) : instance.source;
    const [[{ place }]] = [...Map.groupBy(this.instances.values(), ownerOf)].sort(([, a], [, b]) =>
      b.length - a.length
    );
    const message = "this code mixes too many kinds of object to become C++; do without it, or use --engine js";
    return refusalFor([{ ...place, message }]);
  }

  /** The instance that runs a module's statements. */
  moduleInstance(module: LoweredModule): Instance {
    let instance = this.modules.get(module);
    if (instance) return instance;
    this.modules.set(module, instance = new Instance(this, module.main));
    if (module.module.origin !== "prelude") return instance;
    this.run(instance, true);
    this.started.push(instance);
    this.startedMore.changed();
    return instance;
  }

  /** The typed form of a scope, as `instance` sees it. */
  scopeFor(instance: Instance, source: Scope): Scope {
    const isOnce = source.owner!.isOnce;
    if (!isOnce && source.owner !== instance.source) {
      let outer = instance.closure!.scope!;
      while (this.sources.get(outer) !== source) outer = outer.parent!;
      return outer;
    }
    const scopes = isOnce ? this.onceScopes : instance.scopes;
    if (!scopes.has(source)) {
      const scope = new Scope(undefined, source.parent && this.scopeFor(instance, source.parent), source.repeats);
      scope.isGlobal = isOnce && !source.repeats;
      scopes.set(source, scope);
      this.sources.set(scope, source);
      this.cells.set(scope, new Map());
    }
    return scopes.get(source)!;
  }

  /** The typed form of a captured variable, as `instance` sees it. */
  cellFor(instance: Instance, source: Variable): Variable {
    const scope = this.scopeFor(instance, source.scope!);
    const cells = this.cells.get(scope)!;
    if (!cells.has(source)) {
      const { comments, startsAs, isReassigned } = source;
      const cell = Object.assign(new Variable(source.name, scope), {
        isCaptured: true,
        comments,
        startsAs,
        isReassigned,
      });
      cell.isTemporary = source.isTemporary || source.scope!.owner!.place.module.origin === "prelude";
      cells.set(source, cell);
      scope.captured.push(cell);
    }
    return cells.get(source)!;
  }

  /** The closure that `instance` makes of a function. */
  closureFor(instance: Instance, source: Fn): Closure {
    const isStatic = source.outer!.owner!.isOnce && !source.outer!.repeats && !source.isCoroutine;
    const closures = isStatic ? this.staticClosures : instance.closures;
    if (!closures.has(source)) {
      closures.set(source, new Closure(source, this.scopeFor(instance, source.outer!), isStatic));
    }
    if (!isStatic) this.makers.set(closures.get(source)!, instance);
    return closures.get(source)!;
  }
}
