/** `Boolean`. */
import { unboxed } from "./conversions.ts";
import type { Any } from "./native.ts";

export class Boolean {
  $primitive: boolean;

  constructor(value?: Any) {
    this.$primitive = !!value;
  }

  static $call(value?: Any): boolean {
    return !!value;
  }

  toString(): string {
    return `${thisValue(this)}`;
  }

  valueOf(): boolean {
    return thisValue(this);
  }
}

/** The prototype is itself a box. */
function thisValue(receiver: Any): boolean {
  return receiver === Boolean.prototype ? false : unboxed(receiver, "boolean");
}
