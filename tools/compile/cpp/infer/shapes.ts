/** Shapes: what is known of the arrays, objects and collections that are made at one place in the program. */
import type { ClassNode, Pin } from "../syntax/tree.ts";
import type { Class } from "./instances.ts";
import {
  include,
  join,
  learn,
  MISSING,
  NEVER,
  progress,
  type ShapeKind,
  Slot,
  STRING,
  type Type,
  typeOfConstant,
  UNDEFINED,
  WHOLE,
} from "./types.ts";

/** Something that the program does to a shape. */
export type Trait =
  /** Its keys are computed or listed, so a tuple is a list, and an object a dictionary. */
  | "isDynamic"
  /** It is compared, or lies where a copy would not do. */
  | "hasIdentity"
  | "hasTextKeys"
  /** Its objects are not all made with the same keys in the same order. */
  | "isIrregular"
  /** Some of its values are frozen; and some are changed as well. */
  | "isFrozen"
  | "isChanged"
  /** The program reads `.index` or `.groups` of it, as of a match. */
  | "hasIndex"
  | "hasGroups"
  | "isMadeWithHoles"
  | "isLiteral"
  | "isWrittenByIndex"
  | "isPushed";

/** Shapes whose values meet are merged, as in a union-find. Only a {@linkcode Shape.root} is up to date. */
export class Shape {
  /** The fields of an object, or the positions of a tuple. */
  readonly fields = new Map<string, Slot>();
  /** The fields that every one of its objects starts with. */
  required?: Set<string>;
  /** The fields that are assigned after construction. */
  readonly changed = new Set<string>();
  /** The items of a list, set or iterator, or the values of a map or dictionary. */
  readonly item = new Slot();
  readonly key = new Slot();
  itemPin?: Pin;
  /** The classes of its objects; undefined stands for a literal. */
  readonly classes = new Set<Class | undefined>();
  private readonly traits = new Set<Trait>();
  private parent?: Shape;

  constructor(readonly kind: ShapeKind) {}

  get root(): Shape {
    return this.parent ? this.parent = this.parent.root : this;
  }

  get type(): Type {
    return [{ kind: this.kind, shape: this }];
  }

  /** Whether a class makes any of its objects. */
  get hasClass(): boolean {
    return this.root.classes.values().some((made) => made);
  }

  /** Whether an index may lack an item. A literal that only grows by index is taken to have gaps. */
  get hasHoles(): boolean {
    const mayHaveGaps = this.is("isLiteral") && this.is("isWrittenByIndex") && !this.is("isPushed") &&
      !this.root.itemPin;
    return mayHaveGaps || this.is("isMadeWithHoles");
  }

  /** The type of its items. Beside holes a number takes 64 bits, since 32 leave no pattern to mark a hole. */
  get itemType(): Type {
    const { item } = this.root;
    if (this.hasHoles && item.type.some(({ kind }) => kind === "number")) item.add(WHOLE);
    return item.type;
  }

  /** The type of a dictionary's keys: numbers, until one is not. */
  get keyType(): Type {
    return this.is("hasTextKeys") ? STRING : this.root.key.type;
  }

  /** The keys of each of its objects, in their order, if it is a struct whose objects agree on that. */
  get fixedKeys(): string[] | undefined {
    const { fields, required, classes } = this.root;
    if (this.is("isDynamic") || this.is("isIrregular") || classes.size > 1) return undefined;
    // The fields that a class declares exist before its constructor assigns any others.
    const [made] = classes;
    const declared = made?.lineage.length === 1 ? [...made.node.fields.keys()] : [];
    const names = [...new Set([...declared, ...required!])];
    const isFixed = (!made || made.lineage.length === 1) && names.length === fields.size &&
      names.every((name) => required!.has(name) && !/^(@|\d+$)/.test(name));
    return isFixed ? names.filter((name) => !made || !name.startsWith("#")) : undefined;
  }

  is(trait: Trait): boolean {
    return this.root.traits.has(trait);
  }

  note(trait: Trait): void {
    const { root } = this;
    if (!include(root.traits, trait) || trait !== "isDynamic") return;
    for (const [name, slot] of [...root.fields]) root.addToItems(name, slot.type);
  }

  /** Records one way of making it: with these fields, and of this class. */
  construct(names: Iterable<string>, made?: Class): void {
    const { root } = this;
    include(root.classes, made);
    root.require(new Set(names));
  }

  field(name: string): Slot {
    const { fields } = this.root;
    if (!fields.has(name)) {
      fields.set(name, new Slot());
      progress.count++;
    }
    return fields.get(name)!;
  }

  /** What reading a field gives. */
  fieldType(name: string): Type {
    const { fields, required } = this.root;
    const stored = fields.get(name)?.type ?? NEVER;
    if (required?.has(name)) return stored;
    const declarations = this.declarationsOf(name);
    return join(stored, declarations.length && declarations.every((field) => field?.definite) ? MISSING : UNDEFINED);
  }

  /** The pin of a field, if all that have the field agree on it. */
  fieldPin(name: string): Pin | undefined {
    const pins = this.declarationsOf(name).map((field) => field?.pin);
    return pins.every((pin) => JSON.stringify(pin) === JSON.stringify(pins[0])) ? pins[0] : undefined;
  }

  /** How each class declares a field. A literal gives undefined, and a class without the field nothing. */
  declarationsOf(name: string): ReturnType<ClassNode["fields"]["get"]>[] {
    return [...this.root.classes].flatMap((made) =>
      made ? made.lineage.flatMap(({ node }) => node.fields.get(name) ?? []) : [undefined]
    );
  }

  change(name: string): void {
    include(this.root.changed, name);
  }

  merge(shape: Shape): void {
    const [kept, lost] = [this.root, shape.root];
    if (kept === lost) return;
    lost.parent = kept;
    progress.count++;
    if (kept.itemPin !== lost.itemPin) kept.itemPin = undefined;
    for (const made of lost.classes) kept.classes.add(made);
    for (const name of lost.changed) kept.changed.add(name);
    if (lost.required) kept.require(lost.required);
    for (const trait of lost.traits) kept.note(trait);
    for (const [name, { type }] of lost.fields) {
      if (kept.is("isDynamic")) kept.addToItems(name, type);
      else kept.field(name).add(type);
    }
    kept.root.item.add(lost.item.type);
    kept.root.key.add(lost.key.type);
  }

  private require(names: Set<string>): void {
    const { required } = this;
    if (required && this.kind === "array" && required.size !== names.size) this.note("isDynamic");
    if (required && `${[...required]}` !== `${[...names]}`) this.note("isIrregular");
    if (!required || !required.isSubsetOf(names)) {
      learn<Shape, "required">(this.root, "required", required?.intersection(names) ?? names);
    }
  }

  /** Turns what was a field into an item, once the shape is dynamic. */
  private addToItems(name: string, type: Type): void {
    this.root.item.add(type);
    if (this.kind !== "object") return;
    if (`${Number(name)}` === name) this.root.key.add(typeOfConstant(Number(name)));
    else this.note("hasTextKeys");
  }
}
