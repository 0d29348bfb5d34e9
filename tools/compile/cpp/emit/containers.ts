/** Writes the operations on lists, typed arrays, strings and tables. */
import type { Instruction } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { isSparse } from "../ir/types.ts";
import { itemsSlot, keysSlot } from "../ranges/storage.ts";
import { apply, atLevel, type Code, method, POSTFIX, primary } from "./code.ts";
import { exactly, type Expression, passed, typed } from "./conversions.ts";
import { printsRounded, toInteger } from "./numbers.ts";
import {
  BOOL,
  DOUBLE,
  I64,
  INT,
  isOptional,
  type Layout,
  NULLISH,
  optional,
  plain,
  type Representation,
  STRING,
} from "./representation.ts";
import type { Writer } from "./writer.ts";

/** How the runtime gives the items of each class of typed array, and those that may be missing. */
const TYPED_ITEMS: Record<string, [item: Representation, found?: Representation]> = {
  Int32Array: [INT, I64],
  Uint32Array: [I64],
  Float32Array: [DOUBLE],
  Float64Array: [DOUBLE],
  BigInt64Array: [plain(K.BIGINT, "i64"), plain(K.BIGINT, "i128")],
  BigUint64Array: [plain(K.BIGINT, "u64")],
};

/** The representation of a container's items; or with `isFound`, what `get` gives. */
export function itemsOf(layout: Layout, container: Instruction, isFound = false): Representation {
  const { kinds } = container.type;
  const slot = itemsSlot(container);
  const [item, found = item] = slot
    ? [layout.ofItems(slot)]
    : kinds === K.STRING
    ? [STRING]
    : TYPED_ITEMS[K.kindName(kinds)] ?? [INT];
  return isFound ? optional(found) : item;
}

/** Whether a list in one block may have holes. A `Maybe` alone does not say so. */
function hasHoles(container: Instruction): boolean {
  return !isSparse(container.type) && !!((itemsSlot(container)?.type.kinds ?? 0) & K.ABSENT);
}

/** A value as a container stores it. A typed array takes it modulo its width. */
function itemFor(w: Writer, container: Instruction, given: Instruction): Code {
  const [value, as] = [w.take(given), itemsOf(w.emission.layout, container)];
  if (!(container.type.kinds & K.TYPED) || as.kind === K.BIGINT || as === DOUBLE) return passed(value, as);
  if (K.kindName(container.type.kinds) === "Uint8ClampedArray") return apply("js::clamp_byte", value);
  const bits = value.as.cpp === "double" ? apply("js::int32", value) : value;
  return as === I64 ? bits : value.as.cpp === "i64" ? exactly(value, INT) : bits;
}

function indexFor(w: Writer, container: Instruction, given: Instruction): Code {
  const index = w.take(given);
  return isSparse(container.type) && isOptional(index.as) ? exactly(index, optional(DOUBLE)) : index;
}

/** A list that lies where it is written, and lasts as long as the reference that it is given to. */
export function listLiteral(layout: Layout, list: Instruction, items: Expression[]): string {
  const [as, cell] = [itemsOf(layout, list), layout.cellOf(itemsSlot(list)!)];
  const texts = items.map((item) => passed(item, as).text);
  return `js::Literal<${as.cpp}, ${items.length}${cell ? `, ${cell}` : ""}>{${texts.join(", ")}}`;
}

/** A new list. It is made dense, and then wrapped if its shape is sparse. */
function asList(w: Writer, one: Instruction, make: (dense: string) => Code): Expression {
  const as = w.emission.layout.ofValue(one);
  const dense = make(w.emission.layout.listOf(itemsSlot(one)!));
  return typed(isSparse(one.type) ? apply(`${as.cpp}::of`, dense) : dense, as);
}

function writeTable(w: Writer, one: Instruction, table: Expression): Expression {
  const { layout } = w.emission;
  const { key, operands: [first, second, third] } = one;
  const [keys, values] = [layout.ofItems(keysSlot(first)), itemsOf(layout, first)];
  const isByKey = /^(has|get|set|erase)$/.test(key!);
  const operands = [
    ...second ? [isByKey ? passed(w.take(second), keys) : toInteger(w.take(second))] : [],
    ...third ? [passed(w.take(third), values)] : [],
  ];
  const code = method(table, key!, ...operands);
  if (key === "ordered_keys") return asList(w, one, () => code);
  const results: Record<string, Representation> = {
    get: optional(values),
    value: values,
    key: keys,
    size: INT,
    next: I64,
    copy: table.as,
  };
  const result = typed(code, results[key!] ?? BOOL);
  return one.op === "readTable" && one.type.kinds ? w.narrowed(result, one) : result;
}

/** An operation that makes, reads or changes a container. */
export function writeContainer(w: Writer, one: Instruction): Expression | undefined {
  const { layout } = w.emission;
  const { op, key, operands } = one;
  const [first, second, third] = operands;
  const own = (): Representation => layout.ofValue(one);
  const integers = (values: Instruction[]): Code[] => values.map((value) => toInteger(w.take(value)));
  if (op === "newTable") return typed(apply(`${own().cpp}::create`), own());
  if (op === "newArray" && w.emission.local.has(one)) {
    const items = listLiteral(layout, one, operands.map((operand) => w.take(operand)));
    return w.giveLocal(one, (name) => `const ${own().cpp}& ${name} = ${items};`);
  }
  if (op === "newArray") {
    const items = operands.map((operand) => itemFor(w, one, operand).text);
    return asList(w, one, (type) => primary(items.length ? `${type}{${items.join(", ")}}` : `${type}::empty()`));
  }
  if (op === "emptyArray") return asList(w, one, (type) => apply(`${type}::with_room`, ...integers([first])));
  if (op === "filledArray") {
    const [length, item] = [w.take(first), itemFor(w, one, second)];
    return isSparse(one.type) && !(second.type.kinds & ~K.ABSENT)
      ? typed(apply(`js::holes<${own().cpp}>`, length), own())
      : asList(w, one, (type) => apply(`${type}::filled`, length, item));
  }
  if (op === "newTyped") {
    return typed(
      second
        ? apply(`${own().cpp}::view`, w.take(first), ...integers([second, third]))
        : apply(`${own().cpp}::of_length`, w.take(first)),
      own(),
    );
  }

  const container = w.take(first);
  const item = (code: Code, isFound = false): Expression => {
    const found = typed(code, itemsOf(layout, first, isFound));
    return one.type.kinds ? w.narrowed(found, one) : found;
  };
  switch (op) {
    case "readTable":
    case "changeTable":
      return writeTable(w, one, container);
    case "length":
      return typed(method(container, "length"), isSparse(first.type) ? I64 : INT);
    case "has":
      return typed(method(container, "has", indexFor(w, first, second)), BOOL);
    case "getItem":
      return item(method(container, "get", indexFor(w, first, second)), true);
    case "expectItem": {
      const index = indexFor(w, first, second);
      const held = itemsSlot(first)?.type.kinds ?? 0;
      if (!isSparse(first.type) && !(held & (K.ABSENT | K.UNDEFINED))) {
        return item(primary(`${atLevel(container, POSTFIX)}[${index.text}]`));
      }
      return item(
        apply(
          "js::expect",
          isSparse(first.type)
            ? method(container, "get", index)
            : primary(`${atLevel(container, POSTFIX)}[${index.text}]`),
        ),
      );
    }
    case "item":
      return item(method(container, "item", ...integers([second])));
    case "setItem":
      return typed(
        method(
          container,
          key ?? (hasHoles(first) ? "set_among_holes" : "set"),
          indexFor(w, first, second),
          itemFor(w, first, third),
        ),
        NULLISH,
      );
    case "put":
      return typed(method(container, "put", ...integers([second]), itemFor(w, first, third)), NULLISH);
    case "push":
      return typed(method(container, "push", itemFor(w, first, second)), NULLISH);
  }
  if (key === "join") {
    const isWide = container.as.cpp === "Array<i64>" &&
      printsRounded(itemsOf(layout, first), layout.ranges.of(itemsSlot(first)!));
    return typed(method(container, isWide ? "join_as_doubles" : key, w.take(second)), STRING);
  }
  if (key === "as_key") return typed(apply("js::key_of_items", container), STRING);
  if (key === "next_index") return typed(method(container, key, ...integers([second])), I64);
  if (key === "other_keys") return typed(apply(`js::converted<${own().cpp}>`, method(container, key)), own());
  if (key === "slice") {
    const part = method(container, key, ...integers([second, third]));
    return first.type.kinds === K.ARRAY ? asList(w, one, () => part) : typed(part, own());
  }
  const rest = operands.slice(1).map((operand, i) => {
    if (key === "fill" && i === 0) return itemFor(w, first, operand);
    return key === "resize" || key === "erase" || !(operand.type.kinds & K.NUMBER)
      ? indexFor(w, first, operand)
      : toInteger(w.take(operand));
  });
  if (key === "resize" && hasHoles(first)) rest.push(primary("true"));
  return typed(method(container, key!, ...rest), NULLISH);
}
