// Generators that take values from their caller, and that are ended early by `return` and `throw`.
import { often } from "./dice.ts";
import { LOOSE } from "./loose.ts";
import { small, WHOLE } from "./numbers.ts";
import { localName, type Scope, type Type, variable } from "./scope.ts";
import { body } from "./statements.ts";
import { annotated, block, print, template } from "./syntax.ts";
import { place, value } from "./values.ts";

/** A statement of a generator that yields `element`s. A loop over the generator sends it `undefined`. */
export function exchange(scope: Scope, element: Type): string {
  const { dice } = scope;
  const sent = variable(scope, LOOSE, "sent");
  const yielded = () => `(yield ${value(scope, element)})`;
  const received = (code: string) => `const ${annotated(sent)} = ${code};\n${print([sent])}`;
  const guarded = () => {
    const cleanUp = block('console.log("finally");', dice.chance(0.3) ? `${yielded()};` : "");
    const handler = dice.chance(0.4) ? ` catch ${block('console.log("caught inside");')}` : "";
    return `try ${body(scope).replace("{", () => `{\n  ${yielded()};`)}${handler} finally ${cleanUp}`;
  };
  const delegated = () => {
    const inner = `try ${block("return yield item;")} finally ${block('console.log("delegate ends");')}`;
    const head = `function* (item: ${element.annotation}): Generator<${element.annotation}, number>`;
    return received(`yield* (${head} ${block(inner)})(${value(scope, element)})`);
  };
  const target = place(scope, WHOLE);
  return dice.choose([
    ...often(2, () => received(yielded())),
    () => received(`(${value(scope, WHOLE)} + ${yielded()} - ${yielded()}) % 1000`),
    () => target && `${target} += ${yielded()} ?? 1;`,
    ...often(3, scope.nesting > 0 && guarded),
    delegated,
  ]);
}

/** A statement that drives the generator that `start` makes, one step at a time and past its end. */
export function drive(scope: Scope, start: string, element: Type): string {
  const { dice } = scope;
  const running = localName(scope, "running");
  // A `finally` block that yields puts a thrown error off until a later step.
  let mayThrow = false;
  const steps = dice.several(3, 7, (turn) => {
    const call = dice.choose([
      ...often(5, () => `next(${small(scope, 100)})`),
      () => "next()",
      turn > 0 && (() => `return(${small(scope)})`),
      turn > 0 && (() => 'throw(new Error("sent"))'),
    ]);
    const shown = `step.done ? ${template(["step.value"])} : ${element.show("step.value")}`;
    const step = block(`const step = ${running}.${call};`, `console.log("step", step.done, ${shown});`);
    mayThrow ||= call.startsWith("throw");
    return mayThrow ? `try ${step} catch ${block('console.log("thrown back");')}` : step;
  });
  return block(`const ${running} = ${start};`, ...steps);
}
