/**
 * Types. A type is a set of kinds, with one shape for its objects and one for its arrays. Joining two types merges
 * their shapes for good, as in Steensgaard's points-to analysis, so values that can meet have one layout.
 */
import { Fact, Flag } from "./facts.ts";
import type { Closure, Constant, Variable } from "./ir.ts";
import * as K from "./kinds.ts";

/** What else is known of a type's values. Each bit says that something may be so. */
export const enum Trait {
  /** A number that is not expected to be whole. */
  Fraction = 1,
  /** A string that is not the text of a number. */
  Text = 2,
  /** A string that is the name of a built-in member. */
  Name = 4,
  /** An undefined that the program wrote, and that is not just the result of a failed read. */
  Written = 8,
  /** An undefined about which no guess is to be made. */
  Expected = 16,
}

/** The values that something may have. A type never changes, but its shapes may. */
export interface Type {
  readonly kinds: number;
  /** The primitive kinds that may have any value. The others have only those in `constants`. */
  readonly open: number;
  readonly constants: readonly Constant[];
  readonly traits: number;
  /** In the order of their ids. */
  readonly closures: readonly Closure[];
  /** One for each of its kinds that has shapes, from the lowest kind. */
  readonly shapes: readonly Shape[];
}

const SHAPED = K.OBJECT | K.ARRAY | K.DESCRIPTOR | K.TABLE;
const VALUED = K.BOOLEAN | K.NUMBER | K.BIGINT | K.STRING | K.SYMBOL;
/** A key that is one of so many strings is told apart by comparing it with each. */
const MOST_STRINGS = 12;

const NONE: readonly never[] = [];

export const NEVER: Type = ofKinds(0);

/** Any value of some kinds that have no shape. */
export function ofKinds(kinds: number, traits = 0): Type {
  return { kinds, open: kinds & VALUED, constants: NONE, traits, closures: NONE, shapes: NONE };
}

/** A type with more traits. */
export function withTraits({ kinds, open, constants, traits, closures, shapes }: Type, added: number): Type {
  return { kinds, open, constants, traits: traits | added, closures, shapes };
}

export const UNDEFINED: Type = ofKinds(K.UNDEFINED, Trait.Written);
/** The undefined of a failed read. */
export const MISSING: Type = ofKinds(K.UNDEFINED);
export const ABSENT: Type = ofKinds(K.ABSENT);
export const BOOLEAN: Type = ofKinds(K.BOOLEAN);
export const WHOLE: Type = ofKinds(K.NUMBER);
export const REAL: Type = ofKinds(K.NUMBER, Trait.Fraction);
export const BIGINT: Type = ofKinds(K.BIGINT);
export const STRING: Type = ofKinds(K.STRING, Trait.Text | Trait.Name);
export const LETTER: Type = ofKinds(K.STRING, Trait.Text);

/** The kind of a constant. */
export function kindOfConstant(value: Constant): number {
  if (value === null) return K.NULL;
  return typeof value === "string" && value[0] === K.SYMBOL_MARK ? K.SYMBOL : K.TYPEOF.get(typeof value)!;
}

/** Whether a key is the text of a number. */
export function isNumeric(key: string): boolean {
  return `${Number(key)}` === key;
}

/** The type of one constant. */
export function ofConstant(value: Constant): Type {
  if (value === undefined) return UNDEFINED;
  if (value === null) return ofKinds(K.NULL);
  let traits = typeof value === "number" && !Number.isInteger(value) ? Trait.Fraction : 0;
  if (typeof value === "string" && !isNumeric(value)) traits = Trait.Text | (/^\w{2,}$/.test(value) ? Trait.Name : 0);
  return { kinds: kindOfConstant(value), open: 0, constants: [value], traits, closures: NONE, shapes: NONE };
}

/** The values of one shape. */
export function ofShape(kind: number, shape: Shape): Type {
  return { kinds: kind, open: 0, constants: NONE, traits: 0, closures: NONE, shapes: [shape] };
}

/** Some functions, or some singletons. */
export function ofClosures(closures: readonly Closure[]): Type {
  return { kinds: closures[0]?.kind ?? 0, open: 0, constants: NONE, traits: 0, closures, shapes: NONE };
}

/** The closure that all of a type's values are of, if there is one. */
export function soleClosure({ kinds, closures }: Type): Closure | undefined {
  return closures.length === 1 && closures[0].kind === kinds ? closures[0] : undefined;
}

/** The shape of a type's values of one kind, if it has any. The caller does not come to depend on it. */
export function shapeIn({ kinds, shapes }: Type, kind: number): Shape | undefined {
  if (!(kinds & kind & SHAPED) || kind & (kind - 1)) return undefined;
  let index = 0;
  for (let lower = kinds & SHAPED & (kind - 1); lower; lower &= lower - 1) index++;
  return shapes[index].find();
}

/** The shape of a type's values of one kind, which it must have. */
export function shapeOf(type: Type, kind: number): Shape {
  return shapeIn(type, kind)!.read();
}

/** Whether a type is that of arrays that may have far or odd indices. */
export function isSparse(type: Type): boolean {
  return type.kinds === K.ARRAY && shapeOf(type, K.ARRAY).is("sparse");
}

/** Whether a type has no kind outside `kinds`. */
export function isOnly(type: Type, kinds: number): boolean {
  return !(type.kinds & ~kinds);
}

/** Whether a type has a single primitive value. */
export function isConstant(type: Type): boolean {
  if (type.kinds === K.UNDEFINED || type.kinds === K.NULL) return true;
  return type.constants.length === 1 && type.kinds === kindOfConstant(type.constants[0]);
}

/** That value, or else undefined. */
export function constantOf(type: Type): Constant {
  return type.kinds === K.NULL ? null : isConstant(type) ? type.constants[0] : undefined;
}

/** The part of a type that has some kinds. */
export function only(type: Type, wanted: number): Type {
  const kinds = type.kinds & wanted;
  if (kinds === type.kinds) return type;
  const traits = (kinds & K.NUMBER ? Trait.Fraction : 0) | (kinds & K.STRING ? Trait.Text | Trait.Name : 0) |
    (kinds & K.UNDEFINED ? Trait.Written | Trait.Expected : 0);
  return {
    kinds,
    open: type.open & kinds,
    constants: type.constants.filter((value) => kindOfConstant(value) & kinds),
    traits: type.traits & traits,
    closures: type.closures.filter(({ kind }) => kind & kinds),
    shapes: K.eachKind(kinds & SHAPED).map((kind) => shapeIn(type, kind)!),
  };
}

/** A type that has forgotten its constants of some kinds. */
export function opened(type: Type, kinds: number): Type {
  return type.kinds & kinds & ~type.open ? join(type, ofKinds(type.kinds & kinds)) : type;
}

/** Whether every value of `part` is one of `whole`, as the shapes now are. */
export function includes(whole: Type, part: Type): boolean {
  if (whole === part) return true;
  if (part.kinds & ~whole.kinds || part.open & ~whole.open || part.traits & ~whole.traits) return false;
  for (const value of part.constants) {
    if (!(whole.open & kindOfConstant(value)) && !whole.constants.some((other) => Object.is(other, value))) {
      return false;
    }
  }
  for (const closure of part.closures) if (!whole.closures.includes(closure)) return false;
  for (let left = part.kinds & SHAPED; left; left &= left - 1) {
    if (shapeIn(part, left & -left) !== shapeIn(whole, left & -left)) return false;
  }
  return true;
}

/** The values of both types. It is `a` itself if that has them all. */
export function join(a: Type, b: Type): Type {
  for (let left = a.kinds & b.kinds & SHAPED; left; left &= left - 1) {
    shapeIn(a, left & -left)!.merge(shapeIn(b, left & -left)!);
  }
  if (includes(a, b)) return a;
  if (!a.kinds) return b;
  let open = a.open | b.open;
  const all = [...a.constants, ...b.constants.filter((value) => !a.constants.some((old) => Object.is(old, value)))];
  for (const [kind, values] of Map.groupBy(all, kindOfConstant)) {
    if (values.length > (kind & (K.STRING | K.SYMBOL) ? MOST_STRINGS : 1)) open |= kind;
  }
  return {
    kinds: a.kinds | b.kinds,
    open,
    constants: all.filter((value) => !(kindOfConstant(value) & open)),
    traits: a.traits | b.traits,
    closures: [...new Set([...a.closures, ...b.closures])].sort((x, y) => x.id - y.id),
    shapes: K.eachKind((a.kinds | b.kinds) & SHAPED).map((kind) => shapeIn(a, kind) ?? shapeIn(b, kind)!),
  };
}

/** A place that holds values: a variable, a field, the items of some arrays, or a function's result. */
export class Slot extends Fact {
  private held: Type = NEVER;
  private parent?: Slot;
  /** Whether it may be read before anything is stored in it. */
  readonly mayBeUnset: Flag = new Flag();
  /** Whether it is a member that a class declares, which is not enumerable. */
  isMethod = false;
  /** What `int` or `float` demands of its numbers. */
  annotation?: "int" | "float";
  /** Whether it is for the items of lists or the keys of tables, and each is a string of one unit. */
  holdsLetters = false;

  /** The slot that stands for all that were merged with this one. */
  find(): Slot {
    return this.parent ? this.parent = this.parent.find() : this;
  }

  get type(): Type {
    return this.find().read().held;
  }

  /** Lets it hold the values of `type` too. */
  add(type: Type): void {
    // Joining may merge this very slot with another.
    for (let root = this.find(); !includes(root.held, type); root = root.find()) {
      const before = root.held;
      const joined = join(before, type);
      if (root.held !== before || root.parent || joined === before) continue;
      root.held = joined;
      root.changed();
    }
  }

  /** Takes back what it held. Only an answer about types themselves, which may turn round, calls for that. */
  replace(type: Type): void {
    const root = this.find();
    if (includes(root.held, type) && includes(type, root.held)) return;
    root.held = type;
    root.changed();
  }

  merge(other: Slot): void {
    const [kept, gone] = [this.find(), other.find()];
    if (kept === gone) return;
    gone.parent = kept;
    kept.isMethod &&= gone.isMethod;
    kept.annotation ??= gone.annotation;
    if (gone.mayBeUnset.isSet) kept.mayBeUnset.set();
    gone.mayBeUnset.changed();
    gone.changed();
    kept.add(gone.held);
  }
}

/** A prototype: an object of some shape, the prototype of the prelude's class of some name, or none. */
export type Prototype = Shape | string | null;

/** What can become true of a shape. */
export type Feature =
  /** Its keys are listed, so their order matters. */
  | "listed"
  /** It keeps the keys that are numbers in a table. */
  | "numbered"
  /** It keeps all its keys in a table. */
  | "dictionary"
  /** Its objects are made on first use, with no fields. */
  | "lazy"
  /** The program may make more than one object of it. */
  | "plural"
  /** Its objects are prototypes, or instances of a class. */
  | "classy"
  /** Its objects do not all get their keys in the order of its fields. */
  | "unordered"
  /** Its objects may lose keys, or its arrays items. */
  | "shrinks"
  /** Its arrays may be filled by writing past their end. */
  | "grows"
  /** Some of its arrays start without items. */
  | "empty"
  /** Its arrays may have far or odd indices. */
  | "sparse";

/** The objects, arrays or tables that have one layout. Read them through `root`. */
export class Shape extends Fact {
  private static count = 0;
  readonly id: number = Shape.count++;
  private parent?: Shape;
  private readonly features = new Set<Feature>();
  readonly fields: Map<string, Slot> = new Map();
  /** The keys that were looked for before they became fields. */
  readonly missed: Set<string> = new Set();
  private links: Prototype[] = [];
  /** While all its arrays have one length and only constant indices: a slot for each. */
  tuple?: Slot[];
  /** The items of a list, or the values of a table. */
  readonly items: Slot = new Slot();
  /** The keys of a table. */
  readonly keys: Slot = new Slot();
  /** The shape of the objects that hold the other properties of its arrays, or the table of its objects. */
  extension?: Shape;
  /** Unless it is plural, the global that holds its one object. */
  global?: Variable;
  /** The value that its one object is, if that is a singleton. It then never merges. */
  singleton?: Closure;
  /** For one of the prelude's objects, the real one that it stands for. */
  builtIn?: { name: string; real: object };

  constructor(public name: string) {
    super();
  }

  /** The shape that stands for all that were merged with this one. */
  find(): Shape {
    return this.parent ? this.parent = this.parent.find() : this;
  }

  /** The same, for a reader that depends on it. */
  get root(): Shape {
    return this.find().read();
  }

  get prototypes(): Prototype[] {
    return [...new Set(this.root.links.map((link) => link instanceof Shape ? link.root : link))];
  }

  is(feature: Feature): boolean {
    return this.root.features.has(feature);
  }

  become(feature: Feature): void {
    const root = this.find();
    if (root.features.has(feature)) return;
    root.features.add(feature);
    if (feature === "lazy") root.fields.forEach((slot) => slot.find().mayBeUnset.set());
    root.changed();
  }

  addPrototype(prototype: Prototype): void {
    const root = this.find();
    const wanted = prototype instanceof Shape ? prototype.find() : prototype;
    if (root.links.some((link) => (link instanceof Shape ? link.find() : link) === wanted)) return;
    root.links.push(wanted);
    root.changed();
  }

  /** The field for a key, if anything stores one. */
  field(key: string): Slot | undefined {
    const { fields, missed } = this.root;
    if (!fields.has(key)) missed.add(key);
    return fields.get(key)?.find();
  }

  /** The field for a key, which is added if need be. */
  addField(key: string, isMethod = false): Slot {
    const { root } = this;
    if (root.fields.has(key)) return root.fields.get(key)!.find();
    const slot = Object.assign(new Slot(), { isMethod });
    root.fields.set(key, slot);
    if (root.missed.has(key) || root.features.has("lazy")) slot.mayBeUnset.set();
    root.changed();
    return slot;
  }

  /** The extension, which is added if need be. */
  extend(make: () => Shape): Shape {
    const { root } = this;
    if (!root.extension) {
      root.extension = make();
      root.changed();
    }
    return root.extension.root;
  }

  /** Gives up the tuple, and returns the slot of all items. */
  asList(): Slot {
    const { root } = this;
    const { tuple } = root;
    if (tuple) {
      root.tuple = undefined;
      root.changed();
      for (const slot of tuple) root.items.merge(slot);
    }
    return root.items.find();
  }

  merge(other: Shape): void {
    if (this.find() === other.find()) return;
    const [kept, gone] = [this.find(), other.find()].sort((a, b) => a.id - b.id);
    const pairs: [Slot, Slot][] = [[kept.items, gone.items], [kept.keys, gone.keys]];
    gone.parent = kept;
    if (kept.tuple && kept.tuple.length === gone.tuple?.length) {
      pairs.push(...kept.tuple.map((slot, i): [Slot, Slot] => [slot, gone.tuple![i]]));
    } else {
      for (const slot of [...kept.tuple ?? [], ...gone.tuple ?? []]) pairs.push([kept.items, slot]);
      kept.tuple = undefined;
    }
    for (const [key, slot] of gone.fields) {
      if (kept.fields.has(key)) pairs.push([kept.fields.get(key)!, slot]);
      else kept.fields.set(key, slot);
    }
    for (const key of gone.missed) kept.missed.add(key);
    for (const feature of [...gone.features, "plural" as const]) kept.features.add(feature);
    for (const [key, slot] of kept.fields) {
      if (kept.missed.has(key) || kept.features.has("lazy")) slot.find().mayBeUnset.set();
    }
    kept.links = [...new Set([...kept.links, ...gone.links])];
    kept.name ||= gone.name;
    const extensions = [kept.extension, gone.extension];
    kept.extension ??= gone.extension;
    kept.changed();
    gone.changed();
    for (const [a, b] of pairs) a.merge(b);
    if (extensions[0] && extensions[1]) extensions[0].merge(extensions[1]);
  }
}
