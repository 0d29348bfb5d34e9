/** Iterators and generators. */
import { extended, itemsOf, newList } from "../collections.ts";
import { structOf } from "../objects.ts";
import { constant, reading, writing } from "../terms.ts";
import { BOOLEAN, join, MISSING } from "../types.ts";
import type { Library } from "./call.ts";

export const ITERATOR_METHODS: Library = {
  "@iterator": ({ self }) => self,
  toArray: ({ frame, self }) => extended(frame, newList(frame), undefined, self),
  next: (call) => {
    const { frame } = call;
    const self = frame.hold(call.self);
    const value = frame.hold(writing("$0.next()", join(itemsOf(frame, self).item, MISSING), self));
    const done = reading("$0.finished()", BOOLEAN, self);
    return structOf(frame, frame.shape("object"), [{ key: constant("value"), value }, {
      key: constant("done"),
      value: done,
    }]);
  },
};
