/** Infers `new`, methods, `super` and `instanceof`. The objects of related classes share one struct, with a tag. */
import { classOf } from "../syntax/classes.ts";
import { type ClassNode, type ExpressionOf, Use } from "../syntax/tree.ts";
import { hasAccessor } from "./accessors.ts";
import { type Argument, byCallable, callClosure, callValue, valueOf } from "./calls.ts";
import { byKind } from "./conversions.ts";
import type { Frame } from "./frame.ts";
import type { Class, Closure, Instance } from "./instances.ts";
import { callBuiltin } from "./library/globals.ts";
import { hasProperty, readField } from "./objects.ts";
import type { Shape } from "./shapes.ts";
import { conditional, constant, native, operator, sequence, type Term } from "./terms.ts";
import { BOOLEAN, isPrimitive, only, UNDEFINED } from "./types.ts";

/** The value of a class that is written in `instance` or in one around it. */
export function classValue(frame: Frame, instance: Instance, node: ClassNode): Class {
  const owner = instance.ownerOf(node.create.scope.parent!);
  return owner.callables.at([node], () => {
    const parent = node.parent &&
      (node.parent.fixed ?? frame.refuse(`${node.name} extends a value; extend a class by its name`));
    const made: Class = {
      kind: "class",
      node,
      owner,
      lineage: parent ? [...classValue(frame, owner, classOf(parent)).lineage] : [],
    };
    made.lineage.unshift(made);
    return made;
  }) as Class;
}

/** The method that objects of a class have, its own or inherited. */
export function findMethod(made: Class | undefined, name: string): Closure | undefined {
  const holder = made?.lineage.find(({ node }) => node.members.has(name));
  return holder?.owner.closureOf(holder.node.members.get(name)!);
}

/** Whether every object of `shape` has a method, in its class or in a field. */
export function hasMethod(shape: Shape, name: string): boolean {
  return shape.root.required!.has(name) || [...shape.root.classes].every((made) => findMethod(made, name));
}

/** Whether any class of `shape` has a method. */
export function hasSomeMethod(shape: Shape, name: string): boolean {
  return [...shape.root.classes].some((made) => findMethod(made, name));
}

export function inferNew(frame: Frame, { callee, items }: ExpressionOf<"new">): Term {
  return byCallable(frame, frame.present(frame.value(callee)), (callable, value) => {
    if (callable.kind === "builtin") return callBuiltin(frame, `new ${callable.path}`, items, Use.Strict);
    const creates = callable.kind === "class" ? callable : classValue(frame, callable.owner, classOf(callable.node));
    const { create } = creates.node;
    if (!create.self) frame.refuse(`\`new\` is used on ${create.name}, which never uses \`this\`; just call it`);
    const shape = frame.shape("object", creates.node.name);
    // Once a constructor has let other code see the object, that code may find the later fields unset.
    const firstLeak = creates.lineage.findLastIndex(({ node }) => node.create.leaksThis);
    shape.construct(
      creates.lineage.slice(Math.max(firstLeak, 0)).flatMap(({ node }) => [...node.create.initialised]),
      creates,
    );
    return sequence(
      value,
      callClosure(frame, creates.owner.closureOf(create), items, { self: native("", shape.type), creates }),
    );
  });
}

export function inferSuper(frame: Frame, { of, member, self, items }: ExpressionOf<"super">): Term {
  const [, parent] = classValue(frame, frame.instance, of).lineage;
  const object = frame.value(self);
  if (member) {
    const method = findMethod(parent, member) ?? frame.refuse(`the parent class has no method ${member}; use \`this\``);
    return callClosure(frame, method, items, { self: object });
  }
  // The object may be a value, so the parent's constructor hands it back.
  const made = frame.collapse(callClosure(frame, parent.owner.closureOf(parent.node.create), items, { self: object }));
  return { kind: "assign", operands: [frame.infer(self), made], type: UNDEFINED };
}

/** Whether one of `classes` made `object`. */
export function isOneOf(object: Term, classes: Class[]): Term {
  return classes.map((callable): Term => ({ kind: "is", callable, operands: [object], type: BOOLEAN }))
    .reduce((a, b) => operator("||", BOOLEAN, a, b));
}

/** `object.name(...given)`, where the object is an instance of a class or a literal. */
export function callMethod(frame: Frame, object: Term, name: string, given: Argument[], use: Use = Use.Strict): Term {
  const shape = only(object.type, "object")!.shape.root;
  const groups = [...Map.groupBy(shape.classes, (made) => findMethod(made, name))].sort(([a], [b]) => +!a - +!b);
  const call = (method: Closure | undefined, self: Term): Term => {
    if (method) return callClosure(frame, method, given, { self, use });
    if (name === "hasOwnProperty") return hasProperty(frame, valueOf(frame, given[0]), self);
    const [, accessor, field] = /^(?:(get|set) )?(.*)$/.exec(name)!;
    const stored: Term = { kind: "field", shape, name: field, operands: [self], type: shape.fieldType(field) };
    if (accessor === "get") return shape.fields.has(field) ? stored : constant(undefined);
    if (accessor) frame.refuse(`${field} is a setter in some classes and a field in others; make it a setter in all`);
    const isKnown = shape.fields.has(name) || shape.is("isDynamic") || hasSomeMethod(shape, `get ${name}`) ||
      hasAccessor(shape, name);
    if (!isKnown) frame.fail(`${name.replace("@iterator", "[Symbol.iterator]")} is not a function`);
    const read = (): Term => hasSomeMethod(shape, name) ? stored : readField(frame, self, shape, name, Use.Strict);
    const usesThis = frame.attempt(read).type.some((atom) =>
      atom.kind === "function" && atom.callables.some((callable) => callable.kind === "closure" && callable.node.self)
    );
    if (usesThis) frame.holdOperands();
    return callValue(
      frame,
      frame.present(usesThis ? frame.operand(read()) : frame.collapse(read())),
      given,
      use,
      usesThis ? self : undefined,
    );
  };
  if (groups.length === 1) return call(groups[0][0], object);
  const self = frame.hold(object);
  return groups.map(([method]) => frame.attempt(() => call(method, self)))
    .reduceRight((rest, result, i) => conditional(isOneOf(self, groups[i][1] as Class[]), result, rest));
}

/** `value instanceof target`. */
export function instanceOf(frame: Frame, value: Term, target: Term): Term {
  const [callable, other] = only(target.type, "function")?.callables ?? [];
  if (!callable || other) return frame.refuse("`instanceof` needs one class; name it");
  return byKind(frame, value, (object, atom) => {
    if (callable.kind === "builtin") {
      const kind = /^(Array|Map|Set|Function|RegExp)$/.test(callable.path)
        ? callable.path.toLowerCase()
        : callable.path;
      const isBytes = kind === "Uint8Array" && atom.kind === "Buffer";
      return sequence(object, constant(kind === "Object" ? !isPrimitive(atom) : atom.kind === kind || isBytes));
    }
    const classes = atom.kind === "object" ? [...atom.shape.root.classes] : [];
    const matching = classes.filter((made) =>
      made?.lineage.some(({ node }) => node === classOf(callable.node))
    ) as Class[];
    if (matching.length && matching.length < classes.length) return isOneOf(frame.hold(object), matching);
    return sequence(object, constant(matching.length > 0));
  });
}
