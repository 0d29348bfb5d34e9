/** Instances: a function is compiled once for each way in which it is used, as a C++ template would be. */
import type { ClassNode, FunctionNode, Place, Scope, Variable } from "../syntax/tree.ts";
import type { Shape } from "./shapes.ts";
import type { Step } from "./terms.ts";
import { type Atom, Slot, type Type } from "./types.ts";

/** A function, and the instance whose variables it sees. */
export interface Closure {
  kind: "closure";
  node: FunctionNode;
  owner: Instance;
}

/** A class, and the instance whose variables it sees. */
export interface Class {
  kind: "class";
  node: ClassNode;
  owner: Instance;
  /** Itself, then its ancestors. */
  lineage: Class[];
}

/** Anything that can be called or has members without being data. */
export type Callable = Closure | Class | { kind: "builtin"; path: string };

/** A variable of one instance. One without `variable` is a temporary, whose type is given. */
export class Binding {
  /** Whether a function other than its owner uses it. */
  isCaptured = false;
  isRead = false;
  /** The binding that it takes over from, whose C++ variable it may share. */
  previous?: Binding;
  isTakenOver = false;
  constructor(readonly name: string, readonly owner: Instance, readonly slot: Slot, readonly variable?: Variable) {}
}

/** A map whose keys are short lists, compared item by item. */
export class Table<T> {
  private readonly rows = new Map<unknown, Table<T>>();
  private value?: T;

  /** The value for `keys`, made on first use. */
  at(keys: unknown[], make: () => T): T {
    if (!keys.length) return this.value ??= make();
    if (!this.rows.has(keys[0])) this.rows.set(keys[0], new Table());
    return this.rows.get(keys[0])!.at(keys.slice(1), make);
  }
}

/** One copy of a function. */
export class Instance {
  readonly bindings = new Map<Variable, Binding>();
  /** The callbacks that are compiled as part of it. */
  readonly inlined = new Set<FunctionNode>();
  readonly shapes = new Table<Shape>();
  readonly callees = new Table<Instance>();
  readonly callables = new Table<Callable>();
  readonly result = new Slot();
  parameters: Binding[] = [];
  body: Step[] = [];
  /** The last round that reached it, and who called it in that round. */
  round = 0;
  callers: { caller: Instance; repeats: boolean; place: Place }[] = [];
  isRecursive = false;
  /** For a function of the prelude, the line of the program that its errors are reported at. */
  origin?: Place;

  /** `signature` holds the types that it was first called with. A constructor called by `new` has `creates`. */
  constructor(
    readonly node: FunctionNode,
    readonly parent: Instance | undefined,
    readonly signature: Type[],
    readonly creates?: Class,
  ) {}

  /** The instance, this one or one around it, that holds the variables of `scope`. */
  ownerOf(scope: Scope): Instance {
    return this.node === scope.owner || this.inlined.has(scope.owner) || !this.parent
      ? this
      : this.parent.ownerOf(scope);
  }

  bindingOf(variable: Variable): Binding {
    const owner = this.ownerOf(variable.scope);
    if (!owner.bindings.has(variable)) {
      owner.bindings.set(variable, new Binding(variable.name, owner, new Slot(), variable));
    }
    const binding = owner.bindings.get(variable)!;
    binding.isCaptured ||= owner !== this;
    return binding;
  }

  /** The value of a function that is written in this instance or in one around it. */
  closureOf(node: FunctionNode): Closure {
    const owner = this.ownerOf(node.scope.parent!);
    return owner.callables.at([node], () => ({ kind: "closure", node, owner })) as Closure;
  }
}

/** How many instances a function gets before callers must share them, and before shapes are no longer kept apart. */
const SHARE_AFTER = 24;
const MERGE_AFTER = 48;
/** How deeply a function that tests the kinds of its arguments may call other instances of itself. */
const DEEPEST_UNROLLING = 6;

function sameAtom(a: Atom, b: Atom): boolean {
  if ("shape" in a) return a.shape.root === (b as typeof a).shape.root;
  if (a.kind === "number") return a.grade === (b as typeof a).grade;
  return a.kind !== "function" || a.callables[0] === (b as typeof a).callables[0];
}

function matches(a: Type[], b: Type[], same: (a: Atom, b: Atom) => boolean): boolean {
  return a.length === b.length &&
    a.every((type, i) =>
      type.length === b[i].length && type.every((atom, k) => atom.kind === b[i][k].kind && same(atom, b[i][k]))
    );
}

/**
 * Which of a function's `instances` should serve a new call, if any. `active` lists those that are being inferred.
 * A function that returns something on the heap is not shared, so that its callers' arrays keep their own types.
 */
export function chooseInstance(instances: Instance[], active: Instance[], signature: Type[]): Instance | undefined {
  const ancestors = instances.filter((instance) => active.includes(instance));
  const alike = (instance: Instance): boolean => matches(instance.signature, signature, () => true);
  const equal = (instance: Instance): boolean => matches(instance.signature, signature, sameAtom);
  if (ancestors.length) {
    const unrolls = ancestors[0].node.testsKinds && ancestors.length < DEEPEST_UNROLLING;
    const ancestor = ancestors.findLast(equal) ?? (unrolls ? undefined : ancestors.findLast(alike));
    if (ancestor) return ancestor;
  }
  const isFactory = ({ result }: Instance): boolean =>
    result.type.some((atom) => "shape" in atom || atom.kind === "function");
  return instances.find((instance) => equal(instance) && (instances.length >= SHARE_AFTER || !isFactory(instance))) ??
    (instances.length >= MERGE_AFTER ? instances.find(alike) : undefined);
}
