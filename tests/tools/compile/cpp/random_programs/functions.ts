// Closures, named functions and generators. A named function is a variable whose only part is a call, which is
// offered only where the program can afford it.
import { array } from "./arrays.ts";
import { condition } from "./conditions.ts";
import { drive } from "./coroutines.ts";
import { index, WHOLE } from "./numbers.ts";
import { anyType, has, inFunction, mayCall, repeated, seeing, spend, variable } from "./scope.ts";
import type { Part, Scope, Type, Variable } from "./scope.ts";
import { type Declaration, sequence, statements } from "./statements.ts";
import { annotated, block, print } from "./syntax.ts";
import { value } from "./values.ts";

/** The type of function values. They capture variables, change them, and are stored and passed like any value. */
export function closure(result: Type): Type {
  return {
    id: `(() => ${result.id})`,
    annotation: `(n: number) => ${result.annotation}`,
    create(scope) {
      const parameter = variable(scope, WHOLE, "n");
      const code = result.create({ ...inFunction(scope, parameter), calls: "nothing" });
      return `((${annotated(parameter)}): ${result.annotation} => ${code})`;
    },
    show: (of) => result.show(`${of}(1)`),
    parts: (scope) =>
      scope.calls === "nothing" ? [] : [{ type: result, code: (of, scope) => `${of}(${value(scope, WHOLE)})` }],
  };
}

export function callPart(suffix: string, type: Type, steps: number, values: (scope: Scope) => string[]): Part {
  return {
    type,
    code(of, scope) {
      spend(scope, steps);
      return `${of}${suffix}(${values(scope).join(", ")})`;
    },
  };
}

/** A block that starts with `opening` and returns a `result`. */
export function functionBody(scope: Scope, result: Type, ...opening: string[]): string {
  const { lines, after } = sequence({ ...scope, returns: result, nesting: scope.nesting - 1 }, 1, 3);
  return block(...opening, ...lines, `return ${value(after, result)};`);
}

export interface Callable extends Declaration {
  /** A statement that calls the function, so that its body is sure to run. */
  trial(scope: Scope): string;
}

interface Parameters {
  variables: Variable[];
  declarations: string[];
  /** The arguments of one call. */
  values(scope: Scope): string[];
}

/** Some parameters, of which the last may have a default or take the rest. */
function parameters(scope: Scope): Parameters {
  const { dice } = scope;
  const plain = dice.several(0, 3, () => ({ ...variable(scope, anyType(scope), "p"), mutable: true }));
  const last = variable(scope, anyType(scope), "p");
  const ending = (variables: Variable[], declarations: string[], fewest: number, most: number): Parameters => ({
    variables: [...plain, ...variables],
    declarations: [...plain.map(annotated), ...declarations],
    values: (scope) => [
      ...plain.map(({ type }) => value(scope, type)),
      ...dice.several(fewest, most, () => value(scope, last.type)),
    ],
  });
  const rest = { name: last.name, type: array(last.type) };
  const inDefault: Scope = { ...inFunction(scope, ...plain), depth: 1, calls: "nothing" };
  return dice.choose([
    () => ending([], [], 0, 0),
    () => ending([last], [`${annotated(last)} = ${value(inDefault, last.type)}`], 0, 1),
    last.type.inferred === true && (() => ending([rest], [`...${annotated(rest)}`], 4, 5)),
  ]);
}

/** The type of a named function, which is never made, stored or shown. */
function callable(name: string, abilities: Pick<Type, "parts" | "iterate">): Variable {
  const unused = () => {
    throw new Error(`${name} is only called`);
  };
  return { name, type: { id: name, annotation: "", create: unused, show: unused, ...abilities } };
}

export function declareFunction(scope: Scope, name: string): Callable {
  const { dice } = scope;
  const result = anyType(scope);
  const { variables, declarations, values } = parameters(scope);
  const throws = has(scope, "exceptions") && dice.chance(0.3);
  const recursive = dice.chance(0.25);
  let inner: Scope = { ...inFunction(scope, ...variables), mayThrow: throws };
  const opening = throws ? [`if (${condition(inner)}) throw new Error("from ${name}");`] : [];
  if (recursive) {
    const below = variable(scope, result);
    inner = repeated(inner, 4);
    declarations.unshift("levels: number");
    opening.push(
      `if (levels === 0) return ${value(inner, result)};`,
      `const ${annotated(below)} = ${name}(${["levels - 1", ...values(inner)].join(", ")});`,
    );
    inner = seeing(inner, below);
  }
  const head = `(${declarations.join(", ")}): ${result.annotation}`;
  const body = functionBody(inner, result, ...opening);
  const { steps } = inner.cost;
  const call = callPart("", result, steps, (scope) => [...recursive ? [index(scope)] : [], ...values(scope)]);
  const parts = (scope: Scope) => mayCall(scope, steps) && (scope.mayThrow || !throws) ? [call] : [];
  return {
    code: dice.pick([`function ${name}${head} ${body}`, `const ${name} = ${head} => ${body};`]),
    variable: callable(name, { parts }),
    trial(scope) {
      const outcome = variable(scope, result);
      const lines = [`const ${annotated(outcome)} = ${call.code(name, scope)};`, print([outcome])];
      return throws ? `try ${block(...lines)} catch ${block('console.log("thrown");')}` : lines.join("\n");
    },
  };
}

export function declareGenerator(scope: Scope, name: string): Callable {
  const element = anyType(scope);
  const { variables, declarations, values } = parameters(scope);
  const inner: Scope = { ...inFunction(scope, ...variables), yields: element, nesting: scope.nesting - 1 };
  const body = block(`yield ${value(inner, element)};`, ...statements(inner, 2, 4));
  const start = (scope: Scope) => {
    spend(scope, inner.cost.steps);
    return `${name}(${values(scope).join(", ")})`;
  };
  return {
    code: `function* ${name}(${declarations.join(", ")}): Generator<${element.annotation}> ${body}`,
    variable: callable(name, {
      iterate(_, scope) {
        if (!mayCall(scope, inner.cost.steps)) return undefined;
        const item = variable(scope, element, "e");
        return { pattern: item.name, source: start(scope), variables: [item], endless: true };
      },
    }),
    trial(scope) {
      if (has(scope, "coroutines")) return drive(scope, start(scope), element);
      return block(
        `const running = ${start(scope)};`,
        "const first = running.next();",
        `if (!first.done) ${print([{ name: "first.value", type: element }])}`,
        "const others = [...running];",
        print([{ name: "others", type: array(element) }]),
      );
    },
  };
}
