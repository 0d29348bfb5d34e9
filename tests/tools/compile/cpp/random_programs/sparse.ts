// Arrays used as tables, with keys that are far apart. Their length may be in the billions, so nothing walks their
// indices.
import { often } from "./dice.ts";
import { BOOLEAN } from "./conditions.ts";
import { changed, LOOSE } from "./loose.ts";
import { index, WHOLE } from "./numbers.ts";
import type { Part, Scope, Type } from "./scope.ts";
import { template } from "./syntax.ts";
import { member, value } from "./values.ts";

/** The last index that an array can have is 2³² - 2. */
const KEYS = [0, 3, -1, 2.5, 1000, 1e6, 1e9, 2 ** 31, 2 ** 32 - 2, 2 ** 32 - 1, 1e12];

export const SPARSE: Type = {
  id: "sparse",
  annotation: "number[]",
  create: ({ dice }) => `(${dice.pick(["[]", "[]", "[5, 6]", "new Array(1000)"])} as number[])`,
  show: (of) => template([`${of}.length`, `Object.entries(${of}).join(";")`], " "),
  parts: () => [
    ...new Array<Part>(3).fill({ type: LOOSE, kind: "place", code: (of, scope) => `${of}[${key(scope)}]` }),
    member(".length", WHOLE, "constant"),
    { type: BOOLEAN, code: (of, scope) => `(${key(scope)} in ${of})` },
  ],
  use: (of, scope) =>
    scope.dice.choose([
      ...often(3, () => `${of}[${key(scope)}] = ${value(scope, LOOSE)};`),
      ...often(2, () => `${changed(scope, `${of}[${key(scope)}]`)};`),
      ...often(2, () => count(of, key(scope))),
      () => `delete ${of}[${key(scope)}];`,
      () => `${of}.length = ${scope.dice.pick([0, 2, 1001, 2e6])};`,
      () => `for (const key in ${of}) console.log("key", key, ${LOOSE.show(`${of}[key]`)});`,
    ]),
};

function key(scope: Scope): string {
  const { dice } = scope;
  if (scope.depth < 0 || dice.chance(0.4)) return `(${dice.pick(KEYS)})`;
  return `(${index(scope)} * ${dice.pick([1000, 1e6, 1e9, -1])})`;
}

function count(of: string, key: string): string {
  return `${of}[${key}] = (${of}[${key}] || 0) + 1;`;
}
