/** Iterators and generators. */
import { callPrelude } from "../calls.ts";
import { extended, itemsOf, mapped, newList } from "../collections.ts";
import type { Frame } from "../frame.ts";
import { structOf } from "../object_literals.ts";
import { constant, reading, sequence, type Term, writing } from "../terms.ts";
import { BOOLEAN, join, MISSING, UNDEFINED } from "../types.ts";
import { type Library, named } from "./call.ts";

function resultOf(frame: Frame, value: Term, done: Term): Term {
  return structOf(frame, frame.shape("object"), [{ key: constant("value"), value }, {
    key: constant("done"),
    value: done,
  }]);
}

export const ITERATOR_METHODS: Library = {
  "@iterator": ({ self }) => self,
  toArray: ({ frame, self }) => extended(frame, newList(frame), undefined, self),
  next: (call) => {
    const { frame } = call;
    const self = frame.hold(call.self);
    const value = frame.hold(writing("$0.next()", join(itemsOf(frame, self).item, MISSING), self));
    return resultOf(frame, value, reading("$0.finished()", BOOLEAN, self));
  },
  return: ({ frame, self, given }) => {
    if (given.length) frame.refuse("`return` of a generator is given a value; leave it out");
    return sequence(writing("$0.close()", UNDEFINED, self), resultOf(frame, constant(undefined), constant(true)));
  },
  ...named(
    "map flatMap filter take drop forEach find some every",
    (name) => (call) => callPrelude(call.frame, `${name}Iterator`, [call.self, call.take(0)], call.use),
  ),
  reduce: (call) =>
    callPrelude(call.frame, call.given.length > 1 ? "reduceIterator" : "reduceRestIterator", [
      call.self,
      ...call.rest().slice(0, 2),
    ]),
};

export const ITERATOR_FUNCTIONS: Library = {
  "Iterator.from": (call) => mapped(call.frame, itemsOf(call.frame, call.value(0)), ([item]) => item).source,
  "native.close": (call) => writing("$0.close()", UNDEFINED, call.value(0)),
};
