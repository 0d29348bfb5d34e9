// Arrays with no invariant: of any short length, with holes, and with keys that are not indices. Their elements are of
// a type that may be `undefined`.
import { often, type Option } from "./dice.ts";
import { array, LONG } from "./arrays.ts";
import { BOOLEAN } from "./conditions.ts";
import { changed, LOOSE, wildIndex } from "./loose.ts";
import { index, small, WHOLE } from "./numbers.ts";
import { deeper, mayLoop, type Part, type Scope, type Type, variable } from "./scope.ts";
import { shortened, STRING } from "./strings.ts";
import { print } from "./syntax.ts";
import { member, read, value } from "./values.ts";

export function ragged(element: Type): Type {
  const self: Type = {
    id: `ragged ${element.id}`,
    annotation: `${element.annotation}[]`,
    create: (scope) => newRagged(deeper(scope), self, element),
    show: (of) => `Array.from(${of}, (e) => ${element.show("e")}).join()`,
    parts: ({ dice }) => [
      ...new Array<Part>(4).fill({ type: element, kind: "place", code: (of, scope) => `${of}[${wildIndex(scope)}]` }),
      member(".length", WHOLE, "constant"),
      { type: element, code: (of) => `${of}.${dice.pick(["pop()", "shift()", "at(-1)", "splice(1, 1)[0]"])}!` },
      { type: BOOLEAN, code: (of, scope) => `((${wildIndex(scope)}) in ${of})` },
      { type: BOOLEAN, code: (of, scope) => `${of}.includes(${value(scope, element)})` },
      { type: WHOLE, code: (of, scope) => `${of}.indexOf(${value(scope, element)})` },
      { type: WHOLE, code: (of) => `${of}.${dice.pick(["filter(() => true).length", "findIndex((e) => !e)"])}` },
      { type: STRING, code: (of, scope) => shortened(scope, `${of}.join("|")`) },
    ],
    use: (of, scope) => scope.dice.choose(uses(of, scope, element)) + "\n" + print([{ name: of, type: self }]),
    iterate(of, scope) {
      const item = variable(scope, element, "e");
      const key = variable(scope, STRING, "key");
      return scope.dice.pick([
        { pattern: item.name, source: of, variables: [item], endless: true },
        { pattern: key.name, source: `Object.keys(${of})`, variables: [key], endless: true },
      ]);
    },
  };
  return self;
}

function newRagged(scope: Scope, self: Type, element: Type): string {
  const { dice } = scope;
  const item = () => value(deeper(scope), element);
  const sized = () => `new Array<${element.annotation}>(${index(scope)} + 2)`;
  const copied = (type: Type) => () => {
    const of = read(scope, type);
    const copies = [`${of}.slice()`, `[...${of}]`, `${of}.map((e) => e)`, `${of}.concat(${of}).slice(1, ${LONG})`];
    return of && dice.pick(copies);
  };
  return dice.choose([
    ...often(2, () => `[${dice.several(0, 5, item).join(", ")}]`),
    () => `([${dice.several(2, 5, () => dice.chance(0.4) ? "," : `${item()},`).join(" ")}] as any[])`,
    sized,
    () => `${sized()}.fill(${item()}${dice.pick(["", "", ", 1"])})`,
    copied(self),
    copied(array(WHOLE)),
  ]);
}

function uses(of: string, scope: Scope, element: Type): Option<string>[] {
  const { dice } = scope;
  const item = () => value(scope, element);
  const ifShort = `if (${of}.length < ${LONG})`;
  const destructured = () => {
    const [first, third] = [variable(scope, element), variable(scope, element)];
    return `const [${first.name} = ${item()}, , ${third.name}] = ${of};\n${print([first, third])}`;
  };
  return [
    ...often(2, () => `${of}[${wildIndex(scope)}] = ${item()};`),
    ...often(2, () => `${ifShort} ${of}[${of}.length + ${dice.between(0, 2)}] = ${item()};`),
    ...often(2, element === LOOSE && (() => `${changed(scope, `${of}[${wildIndex(scope)}]`)};`)),
    ...often(2, () => resize(of, scope)),
    () => `${ifShort} ${of}.${dice.pick([`push(${item()})`, `unshift(${item()})`, `push(...${of})`])};`,
    () => `delete ${of}[${wildIndex(scope)}];`,
    () => `${of}.${dice.pick(["reverse()", "sort()", "sort((a, b) => (a % 5 || 0) - (b % 5 || 0))"])};`,
    () => `${of}.${dice.pick([`fill(${item()}, ${small(scope)})`, `copyWithin(${index(scope)}, ${index(scope)})`])};`,
    () => `console.log("keys", Object.keys(${of}).join(), JSON.stringify(${of}));`,
    mayLoop(scope) && (() => `for (const key in ${of}) console.log("key", key);`),
    mayLoop(scope) && (() => `${of}.forEach((e, i) => console.log("at", i, ${element.show("e")}));`),
    destructured,
  ];
}

/** A statement that assigns to an array's `length`. */
export function resize(of: string, scope: Scope): string {
  return scope.dice.choose([
    () => `${of}.length = ${index(scope)} * ${scope.dice.between(1, 3)};`,
    () => `if (${of}.length > 0) ${of}.length--;`,
    () => `if (${of}.length < ${LONG}) ${of}.length += 2;`,
  ]);
}
