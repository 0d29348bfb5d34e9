/** What a program reaches through a prototype: a method as a value, an object's class, and `Object.create`. */
import { findMethod, isOneOf } from "./classes.ts";
import type { Frame } from "./frame.ts";
import type { Class } from "./instances.ts";
import type { Shape } from "./shapes.ts";
import { conditional, type Term } from "./terms.ts";
import { only } from "./types.ts";

/** The methods of a class inside a function find that function's variables through their object. */
function isNested({ node }: Class): boolean {
  return !!node.create.scope.parent?.parent;
}

/** A method without its object, as in `sort(this.compare)`. */
export function methodValue(frame: Frame, shape: Shape, name: string): Term {
  const classes = [...shape.root.classes];
  const [method, other] = new Set(classes.map((made) => findMethod(made, name)));
  const isOne = method && !other && classes.every((made) => made && !isNested(made));
  return isOne
    ? frame.callable(method)
    : frame.refuse(`the method ${name} is used as a value; call it in an arrow function`);
}

/** An object of a class whose constructor is not run, so that it has no fields yet. Without a class, it is `{}`. */
export function bareObject(frame: Frame, made: Class | undefined): Term {
  if (made && isNested(made)) {
    frame.refuse(`\`Object.create\` makes a ${made.node.name}, which is declared in a function; move the class out`);
  }
  const shape = frame.shape("object");
  shape.construct([], made);
  return { kind: "construct", shape, names: [], made, operands: [], type: shape.type };
}

/** Applies `each` to whichever class made `object`; undefined stands for a literal. */
export function byClass(frame: Frame, object: Term, each: (made: Class | undefined) => Term): Term {
  const classes = [...only(object.type, "object")!.shape.root.classes].sort((a, b) => +!a - +!b);
  const held = frame.hold(object);
  return classes.map(each)
    .reduceRight((rest, result, i) => conditional(isOneOf(held, [classes[i]!]), result, rest));
}

/** `object.constructor`. */
export function constructorOf(frame: Frame, object: Term): Term {
  return byClass(frame, object, (made) => {
    if (made && !isNested(made)) return frame.callable(made);
    return frame.refuse("`.constructor` needs a class that is declared at the top level; use `instanceof` or a field");
  });
}
