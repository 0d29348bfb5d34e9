// Tuples, enums, interfaces and discriminated unions.
import { BOOLEAN } from "./conditions.ts";
import { WHOLE } from "./numbers.ts";
import { optional } from "./optionals.ts";
import { anyType, deeper, globalName, has, localName, seeing, variable } from "./scope.ts";
import type { Scope, Type, Variable } from "./scope.ts";
import { statements } from "./statements.ts";
import { STRING } from "./strings.ts";
import { annotated, block, print, template } from "./syntax.ts";
import { member, read, value } from "./values.ts";

/** A type, and the declarations that it needs at the top of the program. */
export interface Declared {
  type: Type;
  code: string;
}

export function tuple(elements: Type[]): Type {
  return {
    id: `[${elements.map(({ id }) => id)}]`,
    annotation: `[${elements.map(({ annotation }) => annotation).join(", ")}]`,
    create: (scope) => `[${elements.map((type) => value(deeper(scope), type)).join(", ")}]`,
    show: (of) => template(elements.map((type, i) => type.show(`${of}[${i}]`))),
    parts: () => elements.map((type, i) => member(`[${i}]`, type)),
    use(of, scope) {
      const variables = elements.map((type) => variable(scope, type));
      return `const [${variables.map(({ name }) => name).join(", ")}] = ${of};\n${print(variables)}`;
    },
  };
}

export function declareEnum(scope: Scope): Declared {
  const name = globalName(scope, "Colour");
  const someMember = ({ dice }: Scope) => `${name}.${dice.pick(["Red", "Green", "Blue"])}`;
  const type: Type = {
    id: name,
    annotation: name,
    create: (scope) => `(${someMember(scope)} as ${name})`,
    show: (of) => template([of]),
    parts: () => [
      { type: WHOLE, kind: "constant", code: (of) => `(${of} + 1)` },
      { type: WHOLE, code: (of, scope) => `((${of} as ${name}) === ${someMember(scope)} ? 1 : 0)` },
    ],
  };
  return { type, code: `enum ${name} { Red, Green = ${scope.dice.between(2, 9)}, Blue }` };
}

export function someFields(scope: Scope): Variable[] {
  return scope.dice.several(1, 3, () => variable(scope, anyType(scope), "f"));
}

export function showFields(of: string, fields: Variable[]): string {
  return template(fields.map(({ name, type }) => type.show(`${of}.${name}`)));
}

export function declareInterface(scope: Scope): Declared {
  const name = globalName(scope, "Item");
  const required = someFields(scope);
  const spare = variable(scope, optional(WHOLE, "undefined"), "f");
  const fields = has(scope, "optionals") ? [...required, spare] : required;
  const type: Type = {
    id: name,
    annotation: name,
    create(outer) {
      const scope = deeper(outer);
      const { dice } = scope;
      const base = dice.chance(0.3) ? read(scope, type) : undefined;
      const given = dice.shuffled(fields).filter((field) => (!base && field !== spare) || dice.chance(0.5));
      const entries = given.map((field) => `${field.name}: ${value(scope, field.type)}`);
      return `({ ${[...base ? [`...${base}`] : [], ...entries].join(", ")} })`;
    },
    show: (of) => `show${name}(${of})`,
    parts: () => [
      ...fields.map((field) => member(`.${field.name}`, field.type)),
      { type: BOOLEAN, code: (of, scope) => `(${of} === ${read(scope, type) ?? of})` },
    ],
    use(of, scope) {
      const variables = fields.map((field) => variable(scope, field === spare ? WHOLE : field.type));
      const bindings = fields.map((field, i) => {
        return `${field.name}: ${variables[i].name}${field === spare ? ` = ${value(scope, WHOLE)}` : ""}`;
      });
      return `const { ${bindings.join(", ")} } = ${of};\n${print(variables)}`;
    },
  };
  const members = block(...fields.map((field) => field === spare ? `${field.name}?: number;` : `${annotated(field)};`));
  const declaration = scope.dice.pick([`interface ${name} ${members}`, `type ${name} = ${members};`]);
  const show = `function show${name}(item: ${name}): string ${block(`return ${showFields("item", fields)};`)}`;
  return { type, code: `${declaration}\n${show}` };
}

export function declareUnion(scope: Scope): Declared {
  const name = globalName(scope, "Shape");
  const variants = scope.dice.several(2, 3, (i) => ({ tag: `"${"abc"[i]}"`, fields: someFields(scope) }));
  const type: Type = {
    id: name,
    annotation: name,
    narrows: true,
    create(scope) {
      const { tag, fields } = scope.dice.pick(variants);
      const entries = fields.map((field) => `${field.name}: ${value(deeper(scope), field.type)}`);
      // Without the assertion, TypeScript narrows the variable to this variant and refuses tests for the others.
      return `({ kind: ${tag}, ${entries.join(", ")} } as ${name})`;
    },
    show: (of) => `show${name}(${of})`,
    parts: () => [
      { type: STRING, code: (of) => `${of}.kind.toUpperCase()` },
      ...variants.flatMap(({ tag, fields }) => fields.map((field) => ({ tag, field }))).map(({ tag, field }) => ({
        type: field.type,
        code(of: string, scope: Scope) {
          const fallback = value({ ...scope, calls: "nothing" }, field.type);
          return `((u: ${name}): ${field.type.annotation} => u.kind === ${tag} ? u.${field.name} : ${fallback})(${of})`;
        },
      })),
    ],
    use(of, scope) {
      const shape = localName(scope, "u");
      const cases = variants.map(({ tag, fields }) => {
        const places = fields.map((field) => ({ name: `${shape}.${field.name}`, type: field.type, mutable: true }));
        const inner = { ...seeing(scope, ...places), nesting: scope.nesting - 1 };
        return `case ${tag}: ${block(print(places), ...statements(inner, 1, 2), "break;")}`;
      });
      return `const ${shape} = ${of};\nswitch (${shape}.kind) ${block(...cases)}`;
    },
  };
  const shapes = variants.map(({ tag, fields }) => `{ kind: ${tag}; ${fields.map(annotated).join("; ")} }`);
  const cases = variants.map(({ tag, fields }) => `case ${tag}: return shape.kind + ${showFields("shape", fields)};`);
  const show = `function show${name}(shape: ${name}): string ${block(`switch (shape.kind) ${block(...cases)}`)}`;
  return { type, code: `type ${name} = ${shapes.join(" | ")};\n${show}` };
}
