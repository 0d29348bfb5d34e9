/** Chooses a C++ type for each type, and declares the structs that those need. */
import type { Fn, Instruction } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { ABSENT, join, ofShape, type Prototype, Shape, shapeIn, shapeOf, type Slot, type Type } from "../ir/types.ts";
import type { Storage } from "../ranges/storage.ts";
import * as R from "../ranges/range.ts";
import type { Ranges } from "../ranges/ranges.ts";
import { GUESSED_INT32, GUESSED_INT64 } from "../ranges/transfer.ts";
import { findInlineItems } from "./inline_items.ts";
import { freeName } from "./names.ts";
import { addDeclaration, type Declaration } from "./declarations.ts";
import { isMixed, Usage } from "./usage.ts";

/** How a value is kept. */
export interface Representation {
  /** Its one kind besides undefined and null; or 0 if it has none, or `MIXED`. */
  kind: number;
  /** Its C++ type, and that of its values of that kind. They differ for a `Maybe`. */
  cpp: string;
  base: string;
}

export const MIXED = -1;

export function plain(kind: number, cpp: string): Representation {
  return { kind, cpp, base: cpp };
}

export function optional({ kind, base }: Representation): Representation {
  return { kind, base, cpp: kind > 0 ? `Maybe<${base}>` : base };
}

export function isOptional({ cpp, base }: Representation): boolean {
  return cpp !== base;
}

export const NULLISH: Representation = plain(0, "Nullish");
export const VALUE: Representation = plain(MIXED, "Value");
export const BOOL: Representation = plain(K.BOOLEAN, "bool");
export const INT: Representation = plain(K.NUMBER, "int");
export const I64: Representation = plain(K.NUMBER, "i64");
export const DOUBLE: Representation = plain(K.NUMBER, "double");
export const BIG: Representation = plain(K.BIGINT, "BigInt");
export const STRING: Representation = plain(K.STRING, "String");

/**
 * The narrowest representation of some numbers or bigints. With `needsNiche`, it leaves room for a `Maybe`'s states.
 */
export function ofRange(kind: number, range: R.Range, needsNiche = false): Representation {
  if (kind === K.NUMBER) {
    return R.isWithin(range, needsNiche ? GUESSED_INT32 : R.INT32) ? INT : R.isWhole(range) ? I64 : DOUBLE;
  }
  const choices = [["i64", needsNiche ? GUESSED_INT64 : R.INT64], ["u64", R.unsigned(64)], [
    "i128",
    R.INT128,
  ]] as const;
  return plain(kind, choices.find(([, all]) => R.isWithin(range, all))?.[0] ?? "BigInt");
}

/** Whether a value may point to the heap. */
export function mayPoint({ kind, base }: Representation): boolean {
  return kind === MIXED || base === "BigInt" || kind >= K.STRING;
}

const SMALL_CELLS = [["js::SignedByte", R.signed(8)], ["js::Byte", R.unsigned(8)], ["short", R.signed(16)]] as const;

/** A struct. */
export interface Struct {
  declaration: Declaration;
  /** The members, in order: `slot` for a field, and else one of the compiler's own. */
  members: { name: string; slot?: Slot; role?: "tag" | "prototype" | "scope" | "entries" }[];
}

/** The representations of one program. */
export class Layout {
  readonly usage: Usage;
  /** The slots of the lists that keep their items in their own cells. */
  readonly inlined: Set<Slot>;
  private readonly structs = new Map<Shape, Struct>();

  constructor(
    functions: Fn[],
    readonly ranges: Ranges,
    private readonly declarations: Declaration[],
    private readonly typeNames: Map<string, string>,
  ) {
    this.usage = new Usage(functions);
    this.inlined = findInlineItems(functions, new Set(this.usage.bulk.values().filter((slot) => this.isPointer(slot))));
  }

  /** The representation of a value of `type`, whose numbers have the range of `what`. */
  of(type: Type, what: Instruction | Storage, needsNiche = false): Representation {
    const kind = type.kinds & ~K.NULLISH;
    if (!kind || isMixed(type)) return kind ? VALUE : NULLISH;
    const isMaybe = kind !== type.kinds;
    const base = kind === K.NUMBER || kind === K.BIGINT
      ? ofRange(kind, this.ranges.of(what), isMaybe || needsNiche)
      : plain(kind, this.baseOf(type, kind));
    return isMaybe ? optional(base) : base;
  }

  ofValue(value: Instruction): Representation {
    return this.of(value.type, value);
  }

  /** The representation of a field. */
  ofField(slot: Slot): Representation {
    return this.of(slot.mayBeUnset.isSet ? join(slot.type, ABSENT) : slot.type, slot);
  }

  /** The representation of the items of a list, or of the keys or the values of a table. */
  ofItems(given: Slot): Representation {
    const slot = given.find();
    return this.usage.boxed.has(slot) ? VALUE : this.of(slot.type, slot, this.usage.probed.has(slot));
  }

  /** The runtime's type for the cells of a dense list, unless they hold its items as they are. */
  cellOf(given: Slot): string | undefined {
    const [slot, { cpp }] = [given.find(), this.ofItems(given)];
    if (!this.usage.bulk.has(slot)) return undefined;
    if (this.inlined.has(slot)) return `js::Inline<${cpp}>`;
    if (cpp === "int") return SMALL_CELLS.find(([, all]) => R.isWithin(this.ranges.of(slot), all))?.[0];
    return slot.holdsLetters ? "js::Letter" : undefined;
  }

  /** The type of a dense list. */
  listOf(slot: Slot): string {
    const [{ cpp }, cell] = [this.ofItems(slot), this.cellOf(slot)];
    return this.inlined.has(slot.find()) ? `InlineArray<${cpp}>` : `Array<${cpp}${cell ? `, ${cell}` : ""}>`;
  }

  /** The struct of an object or a tuple. */
  struct(shape: Shape): Struct {
    const known = this.structs.get(shape);
    if (known) return known;
    const { usage } = this;
    const slots = usage.slotsOf(shape);
    const keys = [...shape.fields.keys()].sort().join();
    const name = shape.tuple ? "Tuple" : shape.name || (this.typeNames.get(keys) ?? "Object");
    const declaration = Object.assign(addDeclaration(this.declarations, "struct", name), {
      isByValue: usage.isByValue(shape),
    });
    const struct: Struct = { declaration, members: [] };
    this.structs.set(shape, struct);
    const lines: string[] = [];
    const add = (
      type: string,
      wish: string,
      rest: { slot?: Slot; role?: Struct["members"][number]["role"] },
      start = "",
    ): void => {
      const member = freeName(wish, (one) => declaration.locals.has(one));
      declaration.locals.add(member);
      struct.members.push({ name: member, ...rest });
      lines.push(`${type} ${member}${start && ` = ${start}`};`);
    };
    if (usage.withPrototype.has(shape)) add("void*", "prototype", { role: "prototype" });
    if (usage.tagged.has(shape) && shape.prototypes.length > 1) add("int", "tag", { role: "tag" });
    // Small numbers go last where that saves padding.
    const isSmall = ([, slot]: [string, Slot]): boolean => /^(int|bool)$/.test(this.ofField(slot).base);
    const smallRuns = slots.filter((one, i) => isSmall(one) && !(i && isSmall(slots[i - 1]))).length;
    for (const [key, slot] of smallRuns > 1 ? slots.toSorted((a, b) => +isSmall(a) - +isSmall(b)) : slots) {
      add(this.ofField(slot).cpp, key, { slot }, slot.mayBeUnset.isSet ? "js::absent" : "");
    }
    if (usage.records.has(shape)) add("void*", "captured", { role: "scope" });
    const table = usage.withTable.get(shape);
    const tableType = table && this.baseOf(ofShape(K.TABLE, table), K.TABLE);
    if (tableType) add(tableType, "entries", { role: "entries" }, `${tableType}::create()`);
    // The collector takes a struct that is aligned to eight bytes to have pointers, unless it is told.
    const fields = struct.members.map(({ slot, role }) => slot ? this.ofField(slot) : role === "tag" ? INT : VALUE);
    if (!fields.some(mayPoint) && fields.some(({ base }) => base !== "int" && base !== "bool")) {
      lines.push("using OnlyNumbers = void;");
    }
    declaration.lines = [`struct ${declaration.token} {`, ...lines, "};"].map((text) => ({ text }));
    return struct;
  }

  /**
   * The tag of the objects of a shape that have this prototype. An array's own is 0, since its object starts zeroed.
   */
  tagOf(shape: Shape, prototype: Prototype): number {
    const links = shape.prototypes.toSorted((a, b) => +(b === "Array") - +(a === "Array"));
    return links.indexOf(prototype instanceof Shape ? prototype.find() : prototype);
  }

  /** Whether the items in a slot are pointers to structs, or else are dense lists. Only those may be missing. */
  private isPointer(slot: Slot): boolean {
    const kind = slot.type.kinds & ~K.NULLISH;
    if ((kind !== K.OBJECT && kind !== K.ARRAY) || this.usage.boxed.has(slot)) return false;
    const shape = shapeOf(slot.type, kind);
    if (kind === K.ARRAY && !shape.tuple) return !shape.is("sparse");
    return kind === slot.type.kinds && !this.usage.isByValue(shape);
  }

  private baseOf(type: Type, kind: number): string {
    if (kind & K.TYPED) return /^(Buffer|Uint8)/.test(K.kindName(kind)) ? "Uint8Array" : K.kindName(kind);
    if (!shapeIn(type, kind)) {
      return kind === K.BOOLEAN
        ? "bool"
        : kind & (K.FUNCTION | K.SINGLETON)
        ? "Function"
        : kind === K.PATTERN
        ? "Pattern*"
        : "String";
    }
    const shape = shapeOf(type, kind);
    if (kind === K.TABLE) {
      const cell = shape.keys.find().holdsLetters ? ", js::Letter" : "";
      return `Table<${this.ofItems(shape.keys).cpp}, ${this.ofItems(shape.items).cpp}${cell}>`;
    }
    if (kind === K.ARRAY && !shape.tuple) {
      return shape.is("sparse") ? `Sparse<${this.ofItems(shape.items).cpp}>` : this.listOf(shape.items);
    }
    const { declaration } = this.struct(shape);
    return declaration.isByValue ? declaration.token : `${declaration.token}*`;
  }
}
