/** What the specialiser knows of the whole program, and the instances of its functions. */
import { Fact, Flag, type Reader, readingAs } from "../ir/facts.ts";
import { Closure, Fn, type Label, type Place, Scope, Variable } from "../ir/ir.ts";
import { Shape, type Slot, type Type } from "../ir/types.ts";
import type { LoweredModule, Program } from "../lower/program.ts";
import { type Frame } from "./frame.ts";
import { hasManyCases } from "./megamorphic.ts";
import { Restorer } from "./restore.ts";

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
  /** How many of those had many cases when the instance was chosen. */
  width?: number;
  instance?: Instance;
}

/** A call inside more calls or more blocks than these is specialised later, which spares the compiler's own stack. */
const DEEPEST = 40;
const MOST_OPEN_BLOCKS = 600;
/** An instance that has run so often is run again only in its turn. */
const PATIENCE = 6;
const PRUNING_EVERY = 10_000;
/** A program that uses all of the library takes half as much. */
const MOST_WORK = 1_600_000;
/** The most work on packages' functions that are given values of many kinds, unless the analysis is thrifty. */
const MOST_MIXED_WORK = 200_000;

/** Thrown when an analysis gives up. */
export class TooMuchWork extends Error {}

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
  /** For one that the compiler writes itself, what adds its instructions. */
  build?: (f: Frame) => void;
  isDirty = true;
  isRunning = false;
  /** Whether nothing calls it any more. */
  isIdle = false;
  /** How often it has run, and how many instructions it has made in all. */
  runs = 0;
  work = 0;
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

/** Some instances, and those that they call, as far as these pass `test`. */
function calledFrom(roots: Instance[], test = (_: Instance): boolean => true): Set<Instance> {
  const all = new Set(roots);
  for (const { sites } of all) {
    for (const { instance } of sites.values()) if (instance && test(instance)) all.add(instance);
  }
  return all;
}

/** The instances of one closure. */
export interface Family {
  byKey: Map<string, Instance>;
  size: number;
}

/** Whether the whole program enters a generic scope at most once. */
function isSingle({ owner, repeats }: Scope): boolean {
  return owner!.isOnce && !repeats;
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

  readonly restorer: Restorer;
  private readonly modules = new Map<LoweredModule, Instance>();
  /** The typed scopes of the functions that run once, and the variables of all typed scopes. */
  private readonly onceScopes = new Map<Scope, Scope>();
  private readonly sources = new Map<Scope, Scope>();
  private readonly cells = new Map<Scope, Map<Variable, Variable>>();
  private readonly staticClosures = new Map<Fn, Closure>();
  private readonly prototypes = new Map<string, Variable>();
  private depth = 0;
  openBlocks = 0;
  private mixedWork = 0;
  private nextPruning = 10 * PRUNING_EVERY;

  /** `specialise` makes an instance's typed IR. `megamorphic.ts` says what a thrifty analysis does. */
  constructor(
    readonly program: Program,
    readonly guessing: Guessing,
    readonly isThrifty: boolean,
    private readonly specialise: (instance: Instance) => void,
  ) {
    this.restorer = new Restorer(this, program.snapshot);
  }

  newGlobal(name: string): Variable {
    const scope = Object.assign(new Scope(undefined, undefined, false), { isGlobal: true });
    return Object.assign(new Variable(name, scope), { isCaptured: true, isTemporary: true });
  }

  /** The global that holds the prototype of the prelude's class of this name. */
  builtInPrototype(name: string): Variable {
    return this.prototypes.get(name) ?? this.prototypes.set(name, this.newGlobal(`${name}_prototype`)).get(name)!;
  }

  /** Brings an instance up to date, unless it is already under way or has to wait for its turn. */
  run(instance: Instance, isUrgent = false): void {
    if (instance.isIdle) this.wake(instance);
    if (!instance.isDirty || instance.isRunning) return;
    const isDeep = this.depth >= DEEPEST || this.openBlocks >= MOST_OPEN_BLOCKS;
    if ((isDeep || instance.runs >= PATIENCE) && !isUrgent) return instance.invalidate();
    const { work } = instance;
    this.dirty.delete(instance);
    [instance.isDirty, instance.isRunning] = [false, true];
    this.depth++;
    readingAs(instance, () => this.specialise(instance));
    this.depth--;
    instance.isRunning = false;
    instance.runs++;
    this.charge(instance, instance.work - work);
  }

  /**
   * Runs instances until none learns anything. The latest go first, since they tend to be the others' callees. Of those
   * that run often, the ones that have taken the most work wait longest, and so learn the most at a time.
   */
  settle(main: Instance): void {
    while (this.dirty.size) {
      if (this.work > this.nextPruning) this.prune(main);
      for (const instance of this.dirty) if (instance.isIdle) this.dirty.delete(instance);
      const all = [...this.dirty].sort((a, b) => b.code.id - a.code.id);
      const least = all.reduce((least, { work }) => Math.min(least, work), Infinity);
      for (const instance of all) if (instance.runs < PATIENCE || instance.work <= 2 * least) this.run(instance, true);
    }
  }

  /** Lets the instances that are no longer called lie out of date. */
  private prune(main: Instance): void {
    const called = calledFrom([main, ...this.started, ...this.restorer.inOrder, ...this.modules.values()]);
    for (const instance of this.instances.values()) instance.isIdle = !called.has(instance);
    this.nextPruning = this.work + PRUNING_EVERY;
  }

  private wake(idle: Instance): void {
    for (const instance of calledFrom([idle], ({ isIdle }) => isIdle)) {
      instance.isIdle = false;
      if (instance.isDirty) this.dirty.add(instance);
    }
  }

  /** Counts the work of one run, and gives up if there has been too much. */
  private charge({ source, inputs }: Instance, work: number): void {
    this.work += work;
    const isMixed = source.place.module.origin === "package" && inputs.some(({ type }) => hasManyCases(type));
    if (isMixed) this.mixedWork += work;
    if (this.work > MOST_WORK || (!this.isThrifty && this.mixedWork > MOST_MIXED_WORK)) throw new TooMuchWork();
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
    if (!isSingle(source) && source.owner !== instance.source) {
      let outer = instance.closure!.scope!;
      while (this.sources.get(outer) !== source) outer = outer.parent!;
      return outer;
    }
    const scopes = isOnce ? this.onceScopes : instance.scopes;
    if (!scopes.has(source)) {
      scopes.set(
        source,
        this.newScope(source, source.parent && this.scopeFor(instance, source.parent), isSingle(source)),
      );
    }
    return scopes.get(source)!;
  }

  /** The typed form of one entry into a scope, which was made at compile time. */
  globalScope(source: Scope, parent: Scope | undefined): Scope {
    const scope = this.newScope(source, parent, true);
    if (isSingle(source)) this.onceScopes.set(source, scope);
    return scope;
  }

  private newScope(source: Scope, parent: Scope | undefined, isGlobal: boolean): Scope {
    const scope = Object.assign(new Scope(undefined, parent, source.repeats), { isGlobal });
    this.sources.set(scope, source);
    this.cells.set(scope, new Map());
    return scope;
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
    const isStatic = isSingle(source.outer!) && !source.isCoroutine;
    const closures = isStatic ? this.staticClosures : instance.closures;
    if (!closures.has(source)) {
      closures.set(source, new Closure(source, this.scopeFor(instance, source.outer!), isStatic));
    }
    if (!isStatic) this.makers.set(closures.get(source)!, instance);
    return closures.get(source)!;
  }
}
