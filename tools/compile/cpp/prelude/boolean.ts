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
    return `${unboxed(this, "boolean")}`;
  }

  valueOf(): boolean {
    return unboxed(this, "boolean");
  }
}
