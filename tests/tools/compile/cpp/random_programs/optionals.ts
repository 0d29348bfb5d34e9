// Values that may be `null` or `undefined`.
import { WHOLE } from "./numbers.ts";
import { hiding, type Part, type Type, variable } from "./scope.ts";
import { body } from "./statements.ts";
import { isName } from "./syntax.ts";
import { value } from "./values.ts";

export function optional(present: Type, absent: "null" | "undefined"): Type {
  const inner = present.annotation.includes("=>") ? `(${present.annotation})` : present.annotation;
  const annotation = `${inner} | ${absent}`;
  return {
    id: `(${present.id} | ${absent})`,
    annotation,
    nullable: true,
    narrows: true,
    // Without the assertion, TypeScript narrows the variable to `null` and refuses `?.` on it.
    create: (scope) =>
      scope.depth < 0 || scope.dice.chance(0.4) ? `(${absent} as ${annotation})` : value(scope, present),
    show: (of) => `(${of} === ${absent} ? "${absent}" : ${present.show(of)})`,
    parts: (scope) => [
      {
        type: present,
        code(of, scope) {
          const fallback = value(hiding(scope, of), present);
          const narrows = isName(of) && scope.dice.chance(0.3);
          return narrows ? `(${of} !== ${absent} ? ${of} : ${fallback})` : `(${of} ?? ${fallback})`;
        },
      },
      { type: WHOLE, code: (of, { dice }) => `(${of}${dice.pick(["", " == null", ` === ${absent}`])} ? 1 : 2)` },
      ...(present.parts?.(scope) ?? []).filter((part) => part.kind === "place" && !part.type.nullable).map(chained),
    ],
    use(of, scope) {
      const narrowed = variable(scope, present);
      const then = body(scope, narrowed);
      return `const ${narrowed.name} = ${of};\nif (${narrowed.name} !== ${absent}) ${then}`;
    },
  };
}

/** A field or an element, reached through `?.`, with a fallback. */
function chained({ type, code }: Part): Part {
  return {
    type,
    code(of, outer) {
      const scope = hiding(outer, of);
      return `(${of}?.${code("", scope).replace(/^\./, "")} ?? ${value(scope, type)})`;
    },
  };
}
