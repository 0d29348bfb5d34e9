/** The getters and setters of object literals. Each is a function in a field such as `@get size`. */
import type { Use } from "../syntax/tree.ts";
import { callValue } from "./calls.ts";
import type { Frame } from "./frame.ts";
import type { Shape } from "./shapes.ts";
import type { Term } from "./terms.ts";

/** Refuses to copy or list a field that holds an accessor. */
export function expectPlainField(frame: Frame, field: string): void {
  const [, name] = /^@[gs]et (.*)/.exec(field) ?? [];
  if (name) frame.refuse(`an object with the accessor ${name} is copied or has its keys computed; make that a method`);
}

export function hasAccessor({ root }: Shape, name: string): boolean {
  return root.fields.has(`@get ${name}`) || root.fields.has(`@set ${name}`);
}

/** Calls the getter of `object.name`, or with a `value` its setter. */
export function callAccessor(frame: Frame, object: Term, shape: Shape, name: string, use: Use, value?: Term): Term {
  const field = `@${value ? "set" : "get"} ${name}`;
  if (!shape.required!.has(field)) {
    frame.refuse(`${name} needs a ${value ? "setter" : "getter"} in every object that comes here; add it`);
  }
  const self = frame.hold(object);
  const accessor: Term = { kind: "field", shape, name: field, operands: [self], type: shape.fieldType(field) };
  return callValue(frame, frame.operand(accessor), value ? [value] : [], use, self);
}
