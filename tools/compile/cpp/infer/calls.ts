/** Infers calls. */
import {
  contains,
  type ExpressionOf,
  type FunctionNode,
  type Item,
  mayWrite,
  type Place,
  PRELUDE_LABEL,
  Use,
} from "../syntax/tree.ts";
import { lowWord } from "./bigints.ts";
import { callMethod } from "./classes.ts";
import { asList, extended, inferArray, newList, unpack } from "./collections.ts";
import { byKind, pinned } from "./conversions.ts";
import type { Frame } from "./frame.ts";
import { inferInstance } from "./infer.ts";
import { type Callable, chooseInstance, type Class, type Closure, Instance } from "./instances.ts";
import { callBuiltin } from "./library/globals.ts";
import { callLibraryMethod } from "./library/methods.ts";
import { fillNewArray } from "./library/new_arrays.ts";
import { shownUse } from "./operators.ts";
import { promised } from "./promises.ts";
import { readIndex, readMember } from "./properties.ts";
import { conditional, constant, convert, reading, sequence, type Term } from "./terms.ts";
import { atomOf, BOOLEAN, join, learn, MISSING, only, UNDEFINED } from "./types.ts";

/** An argument, inferred or not: the callee decides how its value is used. */
export type Argument = Item | Term | { kind: "spread"; value: Term; place: Place };

/** Whether an argument is still as the program wrote it. */
export function isWritten(given: Argument): given is Item {
  return !("type" in (given.kind === "spread" ? given.value : given));
}

/** The term of an argument that is not spread. */
export function valueOf(frame: Frame, given: Argument, use: Use = Use.Strict): Term {
  if (given.kind === "spread") {
    return frame.refuse("a spread argument is not supported here; pass the items one by one");
  }
  return "type" in given ? frame.settle(given, use) : frame.value(given, use);
}

export function inferCall(frame: Frame, { callee, items, mayLack }: ExpressionOf<"call">, use: Use): Term {
  if (callee.kind !== "member") return callValue(frame, frame.present(frame.value(callee)), items, use);
  const filled = callee.name === "fill" && fillNewArray(frame, callee.object, items);
  if (filled) return filled;
  // As in `[a[i - 1], a[i + 1]].filter(…)`, the items are there to be tested.
  const { object } = callee;
  const isTested = /^(filter|some|every|includes)$/.test(callee.name) && object.kind === "array";
  const receiver = isTested
    ? inferArray(
      frame,
      object.items.map((item) => item.kind === "spread" ? item : frame.value(item, Use.Tested)),
      "tested",
    )
    : frame.value(object);
  const result = callMember(frame, receiver, callee.name, items, mayLack ? Math.max(use, Use.Spare) : use);
  return mayLack && atomOf(result.type, "undefined") ? { ...result, type: join(result.type, UNDEFINED) } : result;
}

/** `object.name(...given)`. */
function callMember(frame: Frame, object: Term, name: string, given: Argument[], use: Use): Term {
  return byKind(frame, frame.present(object), (value, atom) => {
    if (atom.kind === "object") return callMethod(frame, value, name, given, use);
    if (atom.kind !== "function") return callLibraryMethod(frame, value, name, given, use);
    const [callable, other] = atom.callables;
    if (name === "call" || name === "apply") {
      const [self, ...rest] = given;
      const spread = name === "apply" && rest[0]
        ? [{ kind: "spread", value: rest[0], place: frame.place } as Argument]
        : rest;
      if (callable.kind === "closure") return callValue(frame, value, spread, use, self && valueOf(frame, self));
      const method = callable.kind === "builtin" && /\.prototype\.(\w+)$/.exec(callable.path)?.[1];
      return method
        ? callMember(frame, valueOf(frame, self), method, spread, use)
        : callValue(frame, value, spread, use);
    }
    if (name === "bind") return callPrelude(frame, "bind", [value, ...given]);
    if (callable.kind !== "builtin" || other) {
      return callValue(frame, frame.collapse(readMember(frame, value, name, Use.Strict)), given, use);
    }
    return sequence(value, callBuiltin(frame, `${callable.path}.${name}`, given, use));
  });
}

/** Applies `each` to whichever function `target` is when the program runs. */
export function byCallable(frame: Frame, target: Term, each: (callable: Callable, value: Term) => Term): Term {
  return byKind(frame, target, (value, atom) => {
    if (atom.kind !== "function") return frame.fail("this is not a function");
    if (atom.callables.length === 1) return each(atom.callables[0], value);
    const held = frame.hold(value);
    return atom.callables.map((callable) => frame.attempt(() => each(callable, held))).reduceRight((rest, result, i) =>
      conditional({ kind: "is", callable: atom.callables[i], operands: [held], type: BOOLEAN }, result, rest)
    );
  });
}

/** `target(...given)`. */
export function callValue(frame: Frame, target: Term, given: Argument[], use: Use, self?: Term): Term {
  return byCallable(frame, target, (callable, value) => {
    if (callable.kind === "builtin") return sequence(value, callBuiltin(frame, callable.path, given, use));
    if (callable.kind === "class") return frame.fail(`the class ${callable.node.name} is called without \`new\``);
    return callClosure(frame, callable, given, { use, self, value });
  });
}

/** Calls a function of `prelude/`. */
export function callPrelude(frame: Frame, name: string, given: Argument[], use: Use = Use.Strict): Term {
  const { fixed } = frame.analysis.program.prelude.get(name)!;
  return callClosure(frame, frame.instance.closureOf(fixed as FunctionNode), given, { use });
}

/** The items of `source` as they are now, for a later argument may change them. A tuple's are read at once anyway. */
function copyOf(frame: Frame, source: Argument, part: string): Term {
  return frame.operand(frame.attempt(() => {
    const value = valueOf(frame, source);
    return only(value.type, "array")?.shape.is("isDynamic") === false
      ? value
      : extended(frame, newList(frame, part), undefined, value);
  }));
}

/** With spreads, the arguments are all inferred at once; those of a tuple are then plain arguments. */
export function expandSpreads(frame: Frame, given: Argument[]): Argument[] {
  if (given.every(({ kind }) => kind !== "spread")) return given;
  return given.flatMap((item, at): Argument[] => {
    if (item.kind !== "spread") return [valueOf(frame, item, shownUse(item))];
    const isAtRisk = given.slice(at + 1).some((later) => isWritten(later) && mayWrite(later));
    const value = isAtRisk ? copyOf(frame, item.value, `spread ${at}`) : valueOf(frame, item.value);
    const shape = only(value.type, "array")?.shape.root;
    if (!shape || shape.is("isDynamic")) return [{ ...item, value }];
    frame.holdOperands();
    return [...shape.required!].map((_, i) => frame.operand(readIndex(frame, value, constant(i), Use.Strict)));
  });
}

/** The terms for a function's parameters, and after them those of any arguments that it does not take. */
function inferArguments(frame: Frame, node: FunctionNode, items: Argument[]): Term[] {
  const given = expandSpreads(frame, items);
  const spreadAt = given.findIndex(({ kind }) => kind === "spread");
  if (spreadAt >= 0 && spreadAt < node.parameters.length) {
    if (spreadAt < given.length - 1) {
      frame.refuse("an argument follows a spread that fills parameters; pass the items one by one");
    }
    const { source, item } = asList(frame.hold(unpack(frame, (given.pop() as { value: Term }).value, Infinity)));
    const count = node.parameters.length - spreadAt;
    for (let i = 0; i < count; i++) given.push(reading("$0.get($1)", join(item, MISSING), source, constant(i)));
    if (node.rest) {
      given.push({
        kind: "spread",
        value: reading("$0.slice($1)", source.type, source, constant(count)),
        place: frame.place,
      });
    }
  }
  const terms = node.parameters.map(({ demand, pin, isWrapped }, i) => {
    const term = i < given.length ? pinned(frame, valueOf(frame, given[i], demand), pin) : constant(undefined);
    return isWrapped && only(term.type, "bigint") ? lowWord(term) : term;
  });
  const rest = given.slice(terms.length);
  const inferred = (item: Argument): Argument => item.kind === "spread" ? item : valueOf(frame, item, shownUse(item));
  if (node.rest) return [...terms, inferArray(frame, rest.map(inferred), `rest of ${node.name}`)];
  return [...terms, ...rest.map((item) => valueOf(frame, item.kind === "spread" ? item.value : item, Use.Spare))];
}

/** An instance and those that it is written in, whose calls from it are as good as recursion. */
function withParents(instance: Instance): Instance[] {
  return instance.parent ? [...withParents(instance.parent), instance] : [instance];
}

function isPrelude({ place }: FunctionNode): boolean {
  return place.module.label === PRELUDE_LABEL;
}

function mayStop({ body }: FunctionNode): boolean {
  return body.some((statement) => contains(statement, (node) => node.kind === "member" && node.name === "stop"));
}

/** How a closure is called. */
interface Invocation {
  use?: Use;
  /** `this`. */
  self?: Term;
  /** The function's value, which holds its scope. */
  value?: Term;
  /** For `new`, the class. `self` then only gives the type of the object, which the instance makes. */
  creates?: Class;
}

/** Calls a function of the program. */
export function callClosure(frame: Frame, { node, owner }: Closure, given: Argument[], invocation: Invocation): Term {
  const { use = Use.Strict, self, value, creates } = invocation;
  const { analysis, instance: caller } = frame;
  if (use > node.demand) learn(node, "demand", use);
  const terms = inferArguments(frame, node, given);
  const variables = [...node.parameters, ...node.rest ? [node.rest] : []];
  const unused = [...terms.splice(variables.length), ...self && !node.self ? [self] : []];
  if (unused.length || (self && value)) frame.holdOperands();
  if (node.self) {
    terms.unshift(self ?? constant(undefined));
    variables.unshift(node.self);
  }

  const signature = terms.map(({ type }) => type);
  const instance = caller.callees.at(
    [frame.site, frame.branch, node, owner, creates, node.rest && given.length],
    () => {
      const instances = analysis.instances.at([node, owner, creates], () => []);
      const chosen = chooseInstance(instances, analysis.active.flatMap(withParents), signature);
      const origin = isPrelude(node) && mayStop(node) ? caller.origin ?? frame.place : undefined;
      if (chosen && (chosen.origin?.line === origin?.line || analysis.active.includes(chosen))) return chosen;
      const added = Object.assign(new Instance(node, owner, signature, creates), { origin });
      instances.push(added);
      return added;
    },
  );
  instance.parameters = variables.map((variable) => instance.bindingOf(variable));
  instance.parameters.forEach(({ slot }, i) => slot.add(terms[i].type));
  inferInstance(analysis, instance, { caller, repeats: frame.repeats > 0, place: frame.place });

  const operands = terms.map((term, i) => convert(term, instance.parameters[i].slot.type)).slice(creates ? 1 : 0);
  const closure = value && value.kind !== "callable" ? [value] : [];
  const call: Term = {
    kind: "call",
    instance,
    hasClosure: closure.length > 0,
    operands: [...closure, ...operands],
    type: instance.result.type,
  };
  return node.isAsync && !node.isGenerator ? promised(frame, node, call) : call;
}
