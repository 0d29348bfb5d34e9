/** `Function`. A function's `name`, `length` and `prototype` are the compiler's. */
import { checkFunction, checkObject } from "./conversions.ts";
import type { Any, Native } from "./native.ts";
import { itemAt, lengthOf } from "./sequences.ts";

declare const native: Native;

export class Function {
  constructor() {
    Function.$call();
  }

  static $call(): never {
    native.refuse("`Function` runs text as code; write the code out");
  }

  call(self: Any, ...values: Any[]): Any {
    return native.apply(this, self, values);
  }

  apply(self: Any, values: Any): Any {
    return native.apply(this, self, native.isNullish(values) ? [] : argumentList(values));
  }

  bind(self: Any, ...first: Any[]): Any {
    checkFunction(this);
    return bound(this, self, first);
  }

  /** A compiled program has no source text, and the specification gives this form for that case. */
  toString(this: Any): string {
    checkFunction(this);
    return `function ${this.name}() { [native code] }`;
  }
}

function bound(target: Any, self: Any, first: Any[]): Any {
  return function (...rest: Any[]): Any {
    const values = first.length === 0 ? rest : [...first, ...rest];
    return new.target === undefined ? native.apply(target, self, values) : native.construct(target, values, target);
  };
}

/** CreateListFromArrayLike. */
export function argumentList(items: Any): Any[] {
  if (native.isArray(items)) return items;
  checkObject(items);
  const values: Any[] = [];
  for (let i = 0, length = lengthOf(items); i < length; i++) native.push(values, itemAt(items, i));
  return values;
}
