// A class and its subclass: fields, parameter properties, a static counter, accessors, overriding, and links that
// can form cycles.
import { BOOLEAN } from "./conditions.ts";
import { callPart, functionBody } from "./functions.ts";
import { WHOLE } from "./numbers.ts";
import { type Declared, showFields, someFields } from "./objects.ts";
import { optional } from "./optionals.ts";
import { anyType, deeper, globalName, inFunction, localName, mayCall, seeing, variable } from "./scope.ts";
import type { Scope, Type, Variable } from "./scope.ts";
import { annotated, block } from "./syntax.ts";
import { member, read, value } from "./values.ts";

function onThis(fields: Variable[]): Variable[] {
  return fields.map(({ name, type }) => ({ name: `this.${name}`, type, mutable: true }));
}

export function declareClasses(scope: Scope): Declared {
  const base = globalName(scope, "Base");
  const derived = globalName(scope, "Derived");
  const given = someFields(scope);
  const initialised = variable(scope, anyType(scope), "f");
  const extra = variable(scope, anyType(scope), "f");
  const fields = [...given, initialised];
  const method = { name: localName(scope, "method"), result: anyType(scope), parameter: variable(scope, WHOLE, "p") };

  // Objects are made and accessors are used anywhere, so like closures they call nothing.
  const simple: Scope = { ...inFunction(scope), depth: 1, calls: "nothing" };
  const signature = `${method.name}(${annotated(method.parameter)}): ${method.result.annotation}`;
  const inMethod = inFunction(scope, ...onThis(fields), method.parameter);
  const inherited = variable(scope, method.result);
  const callSuper = `const ${annotated(inherited)} = super.${method.name}(${value(inMethod, WHOLE)});`;
  const properties = given.map((field) => `public ${annotated(field)}`).join(", ");
  const names = given.map(({ name }) => name).join(", ");

  const newLevel = `(level + ${value(seeing(simple, ...onThis(fields)), WHOLE)}) % 1000`;
  const summary = `[this.serial, this.level, this.link?.serial ?? -1].join() + ":" + ${showFields("this", fields)}`;
  const construction = block(
    `super(${names});`,
    `this.${extra.name} = ${value(seeing(simple, ...given), extra.type)};`,
  );

  const baseBody = block(
    "static made = 0;",
    `readonly serial = ${base}.made++;`,
    "#level = 0;",
    `link: ${base} | null = null;`,
    `${annotated(initialised)} = ${value(simple, initialised.type)};`,
    `constructor(${properties}) {}`,
    `get level(): number ${block("return this.#level;")}`,
    `set level(level: number) ${block(`this.#level = ${newLevel};`)}`,
    `${signature} ${functionBody(inMethod, method.result)}`,
    `describe(): string ${block(`return ${summary};`)}`,
  );
  const derivedBody = block(
    `${annotated(extra)};`,
    `constructor(${given.map(annotated).join(", ")}) ${construction}`,
    `override ${signature} ${functionBody(seeing(inMethod, inherited, ...onThis([extra])), method.result, callSuper)}`,
    `override describe(): string ${block(`return super.describe() + "+" + ${showFields("this", [extra])};`)}`,
  );

  const steps = inMethod.cost.steps;
  const call = callPart(`.${method.name}`, method.result, steps, (scope) => [value(scope, WHOLE)]);
  const type: Type = {
    id: base,
    annotation: base,
    create(scope) {
      const values = given.map((field) => value(deeper(scope), field.type));
      return `new ${scope.dice.pick([base, derived])}(${values.join(", ")})`;
    },
    show: (of) => `${of}.describe()`,
    parts: (scope) => [
      ...fields.map((field) => member(`.${field.name}`, field.type)),
      member(".level", WHOLE),
      member(".link", optional(type, "null")),
      { type: BOOLEAN, code: (of, scope) => `(${of} === ${read(scope, type) ?? of})` },
      { type: WHOLE, code: (of) => `(${of} instanceof ${derived} ? ${base}.made : -1)` },
      ...mayCall(scope, steps) ? [call, call, call] : [],
    ],
    use: (of, scope) =>
      scope.dice.choose([
        () => `${of}.link = ${value(scope, type)};`,
        () => `if (${of} instanceof ${derived}) ${of}.${extra.name} = ${value(scope, extra.type)};`,
        mayCall(scope, steps) && (() => `${call.code(of, scope)};`),
        () => walk(of, base),
      ]),
  };
  return { type, code: `class ${base} ${baseBody}\nclass ${derived} extends ${base} ${derivedBody}` };
}

/** Follows a few links. */
function walk(of: string, base: string): string {
  const head = `for (let at: ${base} | null = ${of}, left = 5; at !== null && left > 0; at = at.link, left--)`;
  return `${head} console.log("link", at.describe());`;
}
