/** Arrays and typed arrays. */
import { Use } from "../../syntax/tree.ts";
import { lambda } from "../callbacks.ts";
import { type Argument, callPrelude, isWritten, valueOf } from "../calls.ts";
import {
  asList,
  extended,
  fitted,
  inferArray,
  itemsOf,
  iterate,
  listOf,
  newList,
  storeItem,
  tupleOf,
} from "../collections.ts";
import { compareByIdentity } from "../comparisons.ts";
import { joined, toInteger, toNumber, toText } from "../conversions.ts";
import type { Frame } from "../frame.ts";
import type { Shape } from "../shapes.ts";
import { constant, convert, native, reading, sequence, type Term, writing } from "../terms.ts";
import {
  atomOf,
  BOOLEAN,
  FOUND,
  include,
  INT,
  join,
  knownValue,
  LENGTH,
  MISSING,
  only,
  present,
  STRING,
  type Type,
  UNDEFINED,
} from "../types.ts";
import { type Call, type Library, named } from "./call.ts";

function itemOf({ self }: Call): Type {
  return asList(self).item;
}

function shapeOf({ self }: Call): Shape {
  asList(self);
  return only(self.type, "array")!.shape.root;
}

/** What a callback is given. */
function visited(call: Call): Type[] {
  return [itemOf(call), LENGTH, call.self.type];
}

/** Gives a copy of an array of numbers a shape of its own, so that what goes into one does not widen the other. */
function copied({ frame, self }: Call, copy: Term): Term {
  const source = only(self.type, "array")?.shape;
  if (!source) return copy;
  const shape = newList(frame, "copy");
  if (source.hasHoles || source.itemType.some(({ kind }) => kind !== "number")) shape.merge(source);
  shape.root.item.add(source.itemType);
  return convert(copy, shape.type);
}

/** A method such as `find`, which does not pass over holes. */
function finding(call: Call, name: string, type: (item: Type) => Type): Term {
  const { frame, self } = call;
  const list = only(self.type, "array")?.shape.hasHoles
    ? extended(frame, newList(frame, "dense"), undefined, self)
    : self;
  const { item } = asList(list);
  return reading(`$0.${name}($1)`, type(item), list, call.predicate(0, [item, LENGTH, list.type]));
}

/** Keeps a conversion that C++ would not make by itself, since the runtime's function takes any type. */
function exactly(term: Term): Term {
  return term.kind === "convert" ? native("$0", term.type, term) : term;
}

function search(call: Call, name: string): Term {
  const wanted = call.value(0, Use.Compared);
  const [from, type] = [call.integers(1, 1), name === "includes" ? BOOLEAN : FOUND];
  if (name === "includes" && atomOf(wanted.type, "undefined") && only(call.self.type, "array")?.shape.hasHoles) {
    const dense = extended(call.frame, newList(call.frame, "dense"), undefined, call.self);
    return reading("$0.includes($1*)", type, dense, exactly(storeItem(call.frame, dense.type, wanted)), ...from);
  }
  if (!wanted.type.some(({ kind }) => atomOf(itemOf(call), kind))) {
    return sequence(call.self, wanted, constant(name === "includes" ? false : -1));
  }
  compareByIdentity(call.frame, join(itemOf(call), wanted.type));
  const isNumber = [itemOf(call), wanted.type].every((type) => only(present(type), "number"));
  const fit = isNumber
    ? wanted
    : only(call.self.type, "array")
    ? storeItem(call.frame, call.self.type, wanted)
    : call.frame.present(wanted);
  return reading(`$0.${name}($1*)`, type, call.self, exactly(fit), ...from);
}

function reduce(call: Call, name: string): Term {
  const { frame, self } = call;
  const total = frame.shape("iterator", `total${frame.branch}`).item;
  const hasStart = call.given.length > 1;
  if (!hasStart) frame.holdOperands();
  const start = hasStart
    ? call.value(1)
    : reading(name === "reduce" ? "$0[0]" : "$0[$0.length() - 1]", itemOf(call), self);
  if (!start.type.length) frame.fail("Reduce of empty array with no initial value");
  total.add(start.type);
  const each = call.callback(0, [total.type, ...visited(call)], {
    deliver: (value) => frame.store(total, value),
    type: () => total.type,
  });
  return reading(
    `$0.${name}${hasStart ? "" : "_rest"}($1, static_cast<$T>($2))`,
    total.type,
    self,
    each,
    convert(start, total.type),
  );
}

function sort(call: Call, list: Term): Term {
  const { frame } = call;
  const { item } = asList(list);
  if (!call.has(0) && !only(list.type, "array")) return writing("$0.sort_ascending()", list.type, list);
  const order = frame.shape("iterator", `order${frame.branch}`).item;
  order.add(INT);
  const compare = call.has(0)
    ? call.callback(0, [item, item], {
      deliver: (value) => frame.store(order, toNumber(frame, value)),
      type: () => order.type,
    })
    : lambda(
      frame,
      [item, item],
      INT,
      (pair) => native("js::order($0, $1)", INT, ...pair.map((value) => toText(frame, value))),
    );
  return writing(atomOf(item, "undefined") ? "js::all_defined($0).sort($1)" : "$0.sort($1)", list.type, list, compare);
}

const SHARED: Library = {
  at: (call) => reading("$0.at($1)", join(itemOf(call), MISSING), call.self, toInteger(call.frame, call.value(0))),
  forEach: (call) => reading("$0.forEach($1)", UNDEFINED, call.self, call.callback(0, visited(call))),
  ...named(
    "some every",
    (name) => (call) => reading(`$0.${name}($1)`, BOOLEAN, call.self, call.predicate(0, visited(call))),
  ),
  ...named("findIndex findLastIndex", (name) => (call) => finding(call, name, () => FOUND)),
  ...named("find findLast", (name) => (call) => finding(call, name, (item) => join(item, MISSING))),
  ...named("indexOf lastIndexOf includes", (name) => (call) => search(call, name)),
  ...named("reduce reduceRight", (name) => (call) => reduce(call, name)),
  filter: (call) => copied(call, reading("$0.filter($1)", call.self.type, call.self, call.predicate(0, visited(call)))),
  slice: (call) =>
    copied(call, reading("$0.slice($1*)", call.self.type, asList(call.self).source, ...call.integers(0, 2))),
  fill: (call) =>
    writing(
      "$0.fill($1*)",
      call.self.type,
      call.self,
      storeItem(call.frame, call.self.type, call.value(0)),
      ...call.integers(1, 2),
    ),
  copyWithin: (call) => writing("$0.copyWithin($1*)", call.self.type, asList(call.self).source, ...call.integers(0, 3)),
  reverse: ({ self }) => writing("$0.reverse()", self.type, asList(self).source),
  toReversed: ({ self }) => reading("$0.slice().reverse()", self.type, asList(self).source),
  sort: (call) => sort(call, call.self),
  toSorted: (call) => sort(call, reading("$0.slice()", call.self.type, call.self)),
  with: (call) => callPrelude(call.frame, "withItem", [call.self, ...call.rest()]),
  join: (call) => joined(call.frame, call.self, call.textOr(0, ",")),
  toString: ({ frame, self }: Call) => joined(frame, self, constant(",")),
  ...named("values @iterator", () => (call) => iterate(call.frame, call.self, [itemOf(call)], ([item]) => item)),
  entries: (call) =>
    iterate(call.frame, call.self, [itemOf(call), LENGTH], ([item, i]) => tupleOf(call.frame, [i, item], "entry")),
  keys: ({ frame, self }) => {
    const shape = frame.shape("iterator");
    shape.item.add(LENGTH);
    return reading("js::indices<$T>($0)", shape.type, asList(self).source);
  },
};

function flatten(frame: Frame, list: Term, depth: number): Term {
  const { branch } = frame;
  do {
    frame.branch += " flat";
    list = frame.collapse(callPrelude(frame, "flat", [list]));
  } while (--depth > 0 && frame.branch.length < branch.length + 30 && atomOf(asList(list).item, "array"));
  return list;
}

function map(call: Call): Term {
  const { frame, self } = call;
  const [source, shape] = [shapeOf(call), newList(frame, "map")];
  if (source.hasHoles) shape.note("isMadeWithHoles");
  const each = call.callback(0, visited(call), {
    deliver: (value) => storeItem(frame, shape.type, value),
    type: () => shape.itemType,
    use: Use.Strict,
  });
  const isPlain = shape.hasHoles === source.hasHoles && shape.itemType.length && !only(shape.itemType, "undefined");
  return reading(isPlain ? "$0.map($1)" : "js::map_into<$T>($0, $1)", shape.type, self, each);
}

/** The arguments from `i` on, as an array of the receiver's shape. */
function added(call: Call, i: number): Term {
  const { frame } = call;
  const shape = shapeOf(call);
  shape.note("isPushed");
  const items = call.rest(i);
  if (items.every(({ kind }) => kind !== "spread")) {
    return listOf(
      frame,
      shape,
      items.map((item) => valueOf(frame, item)),
    );
  }
  return extended(frame, shape, undefined, inferArray(frame, items, "added"));
}

export const ARRAY_METHODS: Library = {
  ...SHARED,
  map,
  push: (call) => {
    const { frame, self, given } = call;
    shapeOf(call).note("isPushed");
    if (given.length === 1 && given[0].kind === "spread") {
      return reading(
        "$0.length()",
        LENGTH,
        extended(frame, shapeOf(call), self, (call.take(0) as { value: Term }).value),
      );
    }
    if (!given.length || given.some(({ kind }) => kind === "spread")) {
      return writing("$0.push_all($1).length()", LENGTH, self, added(call, 0));
    }
    return writing("$0.push($1*)", LENGTH, self, ...given.map((_, i) => storeItem(frame, self.type, call.value(i))));
  },
  ...named("pop shift", (name) => (call) => {
    shapeOf(call).note("isPushed");
    return writing(`$0.${name}()`, join(itemOf(call), MISSING), call.self);
  }),
  unshift: (call) => writing("$0.unshift($1)", LENGTH, call.self, added(call, 0)),
  splice: (call) => {
    const bounds = call.given.slice(0, 2).map((_, i) => toInteger(call.frame, call.value(i)));
    return writing(
      "$0.splice($1*)",
      shapeOf(call).type,
      call.self,
      ...bounds,
      ...call.given.length > 2 ? [added(call, 2)] : [],
    );
  },
  toSpliced: (call) => callPrelude(call.frame, "toSpliced", [call.self, ...call.rest()]),
  concat: (call) => {
    const { frame, self } = call;
    const parts = call.rest().map((item): Argument => {
      const value = item.kind === "spread"
        ? flatten(frame, inferArray(frame, [item], "parts"), 1)
        : valueOf(frame, item);
      if (atomOf(value.type, "array") && present(value.type).length > 1) {
        frame.refuse("`concat` is given an array or an item; use `push` for the item");
      }
      return atomOf(value.type, "array") ? { kind: "spread", value, place: frame.place } : value;
    });
    return inferArray(frame, [{ kind: "spread", value: self, place: frame.place }, ...parts]);
  },
  flat: (call) => {
    const depth = call.has(0) ? knownValue(call.value(0).type) : 1;
    return typeof depth === "number" && depth > 0
      ? flatten(call.frame, call.self, depth)
      : call.frame.refuse("`flat` needs a positive constant");
  },
  flatMap: (call) => flatten(call.frame, call.frame.collapse(map(call)), 1),
};

/** An array or typed array with the items of `source`, each fit for a typed array of `type`. */
export function typedItems(frame: Frame, type: Type, source: Term): Term {
  if (source.type.length === 1 && source.type[0].kind === type[0].kind) return source;
  const shape = newList(frame, `items${frame.branch}`);
  const items = fitted(
    frame,
    itemsOf(frame, source),
    (item) => storeItem(frame, shape.type, storeItem(frame, type, item)),
  );
  return writing("$T::from($0)", shape.type, items);
}

export const TYPED_ARRAY_METHODS: Library = {
  ...SHARED,
  map: (call) => {
    const deliver = (value: Term): Term => storeItem(call.frame, call.self.type, value);
    return reading(
      "$0.map($1)",
      call.self.type,
      call.self,
      call.callback(0, visited(call), { deliver, type: () => itemOf(call) }),
    );
  },
  subarray: (call) => {
    include(call.frame.analysis.partialViews, call.self.type[0].kind);
    return native("$0.subarray($1*)", call.self.type, call.self, ...call.integers(0, 2));
  },
  set: (call) => {
    const items = typedItems(call.frame, call.self.type, call.frame.present(call.value(0)));
    return writing("$0.copy_from($1, $2)", UNDEFINED, call.self, items, call.integers(1, 1)[0] ?? constant(0));
  },
};

export const BUFFER_METHODS: Library = {
  ...TYPED_ARRAY_METHODS,
  slice: TYPED_ARRAY_METHODS.subarray,
  toString: (call: Call) => {
    const decode = decoderAt(call, 0);
    return decode(reading("js::decodeText($0*)", STRING, call.self, ...call.integers(1, 2)));
  },
};

/** Checks the encoding in argument `i`. Text is always read as UTF-8, so for any other the result demands ASCII. */
export function decoderAt(call: Call, i: number): (text: Term) => Term {
  const item = call.take(i);
  const option = isWritten(item) && item.kind === "object" &&
    item.properties.find(({ key }) => key === "encoding")?.value;
  const name = call.has(i) ? `${knownValue((option ? call.frame.value(option) : call.value(i)).type)}` : "utf8";
  if (!/^(utf-?8|ascii|latin1|binary)$/i.test(name)) {
    call.frame.refuse('text is read in an unusual encoding; write "utf8"');
  }
  return (text) => /^utf/i.test(name) ? text : native("js::only_ascii($0)", STRING, text);
}
