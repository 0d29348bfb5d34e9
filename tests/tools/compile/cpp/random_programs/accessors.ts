// Objects whose getter, setter and `valueOf` print and change other variables, so that each use must happen once and
// in its turn.
import { update, WHOLE } from "./numbers.ts";
import { inFunction, localName, type Part, type Scope, type Type } from "./scope.ts";
import { block, template } from "./syntax.ts";
import { member, value } from "./values.ts";

export const WATCHED: Type = {
  id: "watched",
  annotation: "{ stored: number; level: number; valueOf(): number }",
  create(scope) {
    // An accessor has its own `this`. It calls nothing, so it cannot recurse.
    const variables = scope.variables.filter(({ name }) => !name.startsWith("this."));
    const inner: Scope = { ...inFunction(scope), variables, depth: 0, calls: "nothing" };
    const effects = (label: string) => {
      const change = scope.depth > 0 ? update(inner, WHOLE) : undefined;
      return [`console.log("${label}", ${template(["this.stored"])});`, change ? `${change.slice(1, -1)};` : ""];
    };
    const members = [
      `stored: ${scope.dice.between(0, 9)},`,
      `get level(): number ${block(...effects("get"), "return this.stored++;")},`,
      `set level(given: number) ${block(...effects("set"), "this.stored = given % 1000;")},`,
      `valueOf(): number ${block(...effects("valueOf"), "return --this.stored;")},`,
    ];
    return `(${block(...members)})`;
  },
  show: (of) => template([`${of}.stored`]),
  parts(scope) {
    // Shallow code, such as the key of a sort, must have no effects.
    if (scope.depth <= 0 || scope.calls === "nothing") return [member(".stored", WHOLE)];
    const converted: Part = { type: WHOLE, code: (of) => `Number(${of})` };
    return [member(".level", WHOLE), member(".level", WHOLE), converted];
  },
  use(of, scope) {
    const { dice } = scope;
    const taken = localName(scope, "v");
    const report = (code: string) => `console.log("level", ${template([code])});`;
    const given = value(scope, WHOLE);
    return dice.pick([
      `${of}.level;`,
      report(`${of}.level ${dice.pick(["=", "||=", "&&=", "??=", "^="])} ${given}`),
      report(dice.pick([`${of}.level++`, `--${of}.level`, `${of}.level - ${of}.level`])),
      report(`${given} + ${of}.level + ${given}`),
      report(`(${of} as any) ${dice.pick(["+", "-", "<", ">", "=="])} ${of}.level`),
      report(`JSON.stringify(${dice.pick([of, `{ ...${of} }`])})`),
      `const { level: ${taken} } = ${of};\n${report(`${taken} + ${taken}`)}`,
      `[${of}.level, ${of}.stored] = [${of}.stored, ${of}.level];`,
    ]);
  },
};
