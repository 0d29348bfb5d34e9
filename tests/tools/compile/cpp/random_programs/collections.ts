// `Map`, `Set` and `Record`. Their keys come from small ranges, so that lookups hit and the collections stay small.
import { often } from "./dice.ts";
import { BIG, big } from "./bigints.ts";
import { BOOLEAN } from "./conditions.ts";
import { REAL, small, WHOLE } from "./numbers.ts";
import { deeper, hiding, type Iteration, type Scope, type Type, variable } from "./scope.ts";
import { shortened, STRING, text } from "./strings.ts";
import { print, template } from "./syntax.ts";
import { member, read, traced, value } from "./values.ts";

function key(scope: Scope, type: Type): string {
  if (type === STRING) return `${text(scope).code}.slice(0, 1)`;
  if (type === BIG) return `(${big(scope).code} % 4n)`;
  return type === REAL ? `(${small(scope)} / 2)` : small(scope);
}

/** The value for a missing key. TypeScript refuses `(a ?? null) ?? b`, so one that may be absent goes through a call. */
function fallback(scope: Scope, type: Type): string {
  return type.nullable ? traced(scope, value(scope, type)) : value(scope, type);
}

export function map(keys: Type, values: Type): Type {
  const annotation = `Map<${keys.annotation}, ${values.annotation}>`;
  const self: Type = {
    id: `Map<${keys.id}, ${values.id}>`,
    annotation,
    create(outer) {
      const scope = deeper(outer);
      const entries = () => scope.dice.several(1, 3, () => `[${key(scope, keys)}, ${value(scope, values)}]`);
      const source = scope.dice.choose([() => "", () => `[${entries().join(", ")}]`, () => read(scope, self)]);
      return `new ${annotation}(${source})`;
    },
    show: (of) => `[...${of}].map(([k, e]) => ${template(["k", values.show("e")], "=")}).join(";")`,
    parts: () => [
      member(".size", WHOLE, "constant"),
      { type: BOOLEAN, code: (of, scope) => `${of}.has(${key(scope, keys)})` },
      { type: values, code: (of, scope) => `(${of}.get(${key(scope, keys)}) ?? ${fallback(scope, values)})` },
      { type: STRING, code: (of, scope) => shortened(scope, `Array.from(${of}.keys()).join()`) },
    ],
    use: (of, scope) =>
      scope.dice.choose([
        ...often(5, () => `${of}.set(${key(scope, keys)}, ${value(scope, values)});`),
        ...often(2, () => `console.log("deleted", ${of}.delete(${key(scope, keys)}));`),
        () => `if (${of}.size > 3) ${of}.clear();`,
        () => `${of}.forEach((e, k) => console.log("entry", ${keys.show("k")}, ${values.show("e")}));`,
      ]),
    iterate(of, scope) {
      const [k, e] = [variable(scope, keys, "k"), variable(scope, values, "e")];
      return scope.dice.pick<Iteration>([
        { pattern: `[${k.name}, ${e.name}]`, source: of, variables: [k, e], endless: true },
        { pattern: k.name, source: `${of}.keys()`, variables: [k], endless: true },
        { pattern: e.name, source: `${of}.values()`, variables: [e], endless: true },
      ]);
    },
  };
  return self;
}

export function set(keys: Type): Type {
  const annotation = `Set<${keys.annotation}>`;
  const self: Type = {
    id: `Set<${keys.id}>`,
    annotation,
    create(outer) {
      const scope = deeper(outer);
      const listed = () => `[${scope.dice.several(0, 4, () => key(scope, keys)).join(", ")}]`;
      return `new ${annotation}(${scope.dice.choose([listed, () => read(scope, self)])})`;
    },
    show: (of) => `[...${of}].join()`,
    parts: () => [
      member(".size", WHOLE, "constant"),
      { type: BOOLEAN, code: (of, scope) => `${of}.${scope.dice.pick(["has", "has", "delete"])}(${key(scope, keys)})` },
    ],
    use: (of, scope) => `${of}.${scope.dice.pick(["add", "add", "add", "delete"])}(${key(scope, keys)});`,
    iterate(of, scope) {
      const item = variable(scope, keys, "k");
      return { pattern: item.name, source: of, variables: [item], endless: true };
    },
  };
  return self;
}

/** `keys` is `STRING` or `WHOLE`. Either gives some keys that are array indexes, which JavaScript lists first. */
export function record(keys: Type, values: Type): Type {
  const annotation = `Record<${keys.annotation}, ${values.annotation}>`;
  return {
    id: `Record<${keys.id}, ${values.id}>`,
    annotation,
    create(scope) {
      const names = scope.dice.shuffled(keys === STRING ? ["a", "b", '"#"', "1"] : ["0", "2", "5"]);
      const entries = scope.dice.several(0, 3, (i) => `${names[i]}: ${value(deeper(scope), values)}`);
      return `({ ${entries.join(", ")} } as ${annotation})`;
    },
    show: (of) => `Object.entries(${of}).map(([k, e]) => ${template(["k", values.show("e")], "=")}).join(";")`,
    parts: () => [
      { type: values, code: (of, scope) => `(${of}[${key(scope, keys)}] ?? ${fallback(hiding(scope, of), values)})` },
      { type: WHOLE, code: (of, scope) => `(${key(scope, keys)} in ${of} ? 1 : 0)` },
      { type: WHOLE, code: (of, { dice }) => `Object.${dice.pick(["keys", "values"])}(${of}).length` },
    ],
    use: (of, scope) =>
      scope.dice.choose([
        ...often(4, () => `${of}[${key(scope, keys)}] ${scope.dice.pick(["=", "=", "??="])} ${value(scope, values)};`),
        () => `delete ${of}[${key(scope, keys)}];`,
        () => `for (const k in ${of}) ${print([{ name: "k", type: STRING }])}`,
      ]),
    iterate(of, scope) {
      const [k, e] = [variable(scope, STRING, "k"), variable(scope, values, "e")];
      return { pattern: `[${k.name}, ${e.name}]`, source: `Object.entries(${of})`, variables: [k, e] };
    },
  };
}
