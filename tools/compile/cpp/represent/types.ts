/** The third pass: chooses a C++ type for each inferred type. */
import type { Callable } from "../infer/instances.ts";
import { INT128, INT32, INT64, UINT64, within } from "../infer/ranges.ts";
import type { Shape } from "../infer/shapes.ts";
import { type Atom, Grade, isNullish, isTyped, present, type Type } from "../infer/types.ts";
import { freeName } from "./names.ts";
import type { Piece, Pieces } from "./pieces.ts";

/** An object that is never changed or compared is copied rather than pointed to, up to about this many bytes. */
const LARGEST_VALUE = 32;
const POSITIONS = ["first", "second", "third", "fourth", "fifth", "sixth"];

/** The struct of an object or a tuple. */
export interface Struct {
  piece: Piece;
  isValue: boolean;
  /** The C++ name of each field. */
  fields: Map<string, string>;
  /** The field that says which class made it, if several do. */
  tag?: string;
  /** The field that points to the scope of its class, if that is declared inside a function. */
  scope?: string;
}

/** Thrown for a map whose keys are of its own kind. */
export class EndlessType extends Error {}

/** The C++ types of one program. */
export class Types {
  private readonly structs = new Map<Shape, Struct>();
  private readonly numbers = new Map<Callable, Piece>();
  private readonly named = new Map<Shape, Piece>();
  private depth = 0;

  constructor(private readonly pieces: Pieces, private readonly typeNames: Map<string, string>) {}

  of(type: Type): string {
    const [atom, other] = present(type);
    if (!atom || other) return atom ? "Value" : "js::Nullish";
    if (++this.depth > 200) throw new EndlessType();
    const plain = this.ofAtom(atom);
    this.depth--;
    return type.some(isNullish) && !plain.endsWith("*") ? `Maybe<${plain}>` : plain;
  }

  struct(unmerged: Shape): Struct {
    const shape = unmerged.root;
    const known = this.structs.get(shape);
    if (known) return known;
    const [made] = [...shape.classes].map((made) => made?.lineage.at(shape.classes.size > 1 ? -1 : 0)?.node);
    const piece = this.pieces.add("struct", made?.name ?? this.nameOf(shape), made?.comments);
    const field = (name: string): string => {
      const free = freeName(
        shape.kind === "array" ? POSITIONS[+name] ?? `item${name}` : name,
        (taken) => piece.locals.has(taken),
      );
      piece.locals.add(free);
      return free;
    };
    const fields = new Map(shape.fields.keys().map((name) => [name, field(name)]));
    const struct = {
      piece,
      fields,
      isValue: isValue(shape),
      tag: shape.classes.size > 1 ? field("made_by") : undefined,
      scope: [...shape.classes].some((made) => made?.node.create.scope.parent?.parent) ? field("scope") : undefined,
    };
    this.structs.set(shape, struct);
    // Storing an empty struct would not overwrite a hole.
    const lines = !fields.size ? ["char nothing;"] : [...fields].flatMap(([name, own]) => [
      ...shape.declarationsOf(name)[0]?.comments.filter((line) => line).map((line) => `// ${line}`) ?? [],
      `${this.of(shape.fieldType(name))} ${own};`,
    ]);
    piece.text = [
      `struct ${piece.token} {`,
      ...lines,
      ...struct.tag ? [`int ${struct.tag};`] : [],
      ...struct.scope ? [`void* ${struct.scope};`] : [],
      "};",
    ].join("\n");
    return struct;
  }

  /** The constant that tells a function or class from others. */
  numberOf(callable: Callable): string {
    if (!this.numbers.has(callable)) {
      const piece = this.pieces.add(
        "constant",
        `is_${callable.kind === "builtin" ? callable.path.replaceAll(".", "_") : callable.node.name}`,
      );
      piece.text = `constexpr int ${piece.token} = ${this.numbers.size + 1};`;
      this.numbers.set(callable, piece);
    }
    return this.numbers.get(callable)!.token;
  }

  private ofAtom(atom: Atom): string {
    switch (atom.kind) {
      case "boolean":
        return "bool";
      case "number":
        return atom.grade === Grade.Real
          ? "double"
          : atom.grade === Grade.Likely
          ? (within(atom, INT32) ? "Num32" : "Num")
          : within(atom, INT32)
          ? "int"
          : "i64";
      case "bigint":
        return within(atom, INT64) ? "i64" : within(atom, UINT64) ? "u64" : within(atom, INT128) ? "i128" : "BigInt";
      case "string":
        return "String";
      case "regexp":
        return "js::RegExp";
      case "function":
        return "js::Function";
      case "Buffer":
      case "ArrayBuffer":
        return "Uint8Array";
    }
    if (!("shape" in atom)) return atom.kind;
    const { shape } = atom;
    if (isStruct(shape)) return this.struct(shape).piece.token + (this.struct(shape).isValue ? "" : "*");
    if (!this.isNamed(shape)) return this.ofCollection(shape);
    if (!this.named.has(shape.root)) {
      const piece = this.pieces.add("struct", "Tree");
      this.named.set(shape.root, piece);
      const base = this.ofCollection(shape);
      const members = [
        `using Base = ${base};`,
        "using Base::Base;",
        `${piece.token}() = default;`,
        `${piece.token}(Base base) : Base(base) {}`,
      ];
      piece.text = [`struct ${piece.token} : ${base} {`, ...members, "};"].join("\n");
    }
    return this.named.get(shape.root)!.token;
  }

  /** Whether a collection holds its own kind directly, as a trie does, so that its type needs a name. */
  isNamed(shape: Shape): boolean {
    const inner = ({ itemType }: Shape): Shape | undefined => {
      const [atom, other] = present(itemType);
      return atom && !other && "shape" in atom && !isStruct(atom.shape) ? atom.shape.root : undefined;
    };
    const seen = new Set<Shape>();
    for (let next = isStruct(shape) ? undefined : inner(shape); next && !seen.has(next); next = inner(next)) {
      seen.add(next);
    }
    return seen.has(shape.root);
  }

  private ofCollection(shape: Shape): string {
    const item = this.of(shape.itemType);
    if (shape.kind === "array") return `Array<${item}${shape.hasHoles ? ", true" : ""}>`;
    if (shape.kind === "set" || shape.kind === "iterator") {
      return `${shape.kind === "set" ? "Set" : "Iterator"}<${item}>`;
    }
    return `Map<${this.of(shape.keyType)}, ${item}>`;
  }

  private nameOf(shape: Shape): string {
    const names = [...shape.fields.keys()];
    if (shape.kind === "array") return names.length === 2 ? "Pair" : "Tuple";
    const capitalised = names.slice(0, 3).map((name) => name[0].toUpperCase() + name.slice(1)).join("");
    return this.typeNames.get(names.toSorted().join()) ?? (capitalised || "Empty");
  }
}

function isStruct(shape: Shape): boolean {
  return (shape.kind === "array" || shape.kind === "object") && !shape.is("isDynamic");
}

function shapesIn({ root }: Shape): Shape[] {
  return [...root.fields.values(), root.item, root.key].flatMap(({ type }) =>
    type.flatMap((atom) => "shape" in atom ? [atom.shape.root] : [])
  );
}

function holdsItself(shape: Shape): boolean {
  const reached = new Set(shapesIn(shape));
  for (const inner of reached) for (const next of shapesIn(inner)) reached.add(next);
  return reached.has(shape);
}

function sizeOf(type: Type): number {
  const [atom, other] = present(type);
  if (!atom || other) return atom ? 24 : 1;
  const isWide = atom.kind === "string" || isTyped(atom.kind) || (atom.kind === "bigint" && !within(atom, INT64));
  const size = "shape" in atom && isStruct(atom.shape) && isValue(atom.shape.root)
    ? fieldsSize(atom.shape.root)
    : isWide
    ? 16
    : 8;
  return size + (type.some(isNullish) ? 4 : 0);
}

function fieldsSize(shape: Shape): number {
  return [...shape.fields.keys()].reduce((sum, name) => sum + sizeOf(shape.fieldType(name)), 0);
}

function isValue(shape: Shape): boolean {
  return !shape.is("hasIdentity") && !shape.changed.size && !holdsItself(shape) && fieldsSize(shape) <= LARGEST_VALUE;
}
