/** What a computed key gives when it happens to name a built-in member, as `counts[word]` does for "constructor". */
import { type Any, Failure, type Native } from "./native.ts";

declare const native: Native;

/** A function of the same name as a method of the prototype. */
export function standInFor(prototype: Any, key: string): Any {
  return standIn(native.opaque(key === "constructor" ? prototype.constructor.name : key));
}

function standIn(name: string): Any {
  const method = () => {
    native.fail(Failure.TypeError, `In C++, the method ${name} must be called where a computed key names it`);
  };
  native.setOwn(method, "name", name);
  return method;
}
