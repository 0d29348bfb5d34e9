// Plain and typed arrays. A stored array always has four elements or more, so indexes 0 to 3 are always safe.
import { often, type Option } from "./dice.ts";
import { BIG } from "./bigints.ts";
import { BOOLEAN, condition } from "./conditions.ts";
import { index, REAL, small, WHOLE } from "./numbers.ts";
import { optional } from "./optionals.ts";
import { deeper, has, inCallback, localName, mayLoop, repeated, variable } from "./scope.ts";
import type { Iteration, Part, Scope, Type } from "./scope.ts";
import { body } from "./statements.ts";
import { shortened, STRING } from "./strings.ts";
import { isName, print } from "./syntax.ts";
import { member, read, value } from "./values.ts";

const SHORTEST = 4;
/** Nothing is added to an array of this length. */
export const LONG = 9;

export const TYPED_ARRAYS = ["Int8", "Uint8", "Int16", "Uint16", "Int32", "Int32", "Uint32", "Float64"];

export function array(element: Type): Type {
  const self: Type = {
    id: `${element.id}[]`,
    annotation: /^[\w[\]]+$/.test(element.annotation) ? `${element.annotation}[]` : `Array<${element.annotation}>`,
    inferred: element.inferred,
    create: (scope) => newArray(deeper(scope), self, element),
    show: (of) => element.inferred ? `${of}.join()` : `${of}.map((e) => ${element.show("e")}).join(";")`,
    parts: (scope) => [...sharedParts(scope, element), ...plainParts(scope, self, element)],
    use: (of, scope) => scope.dice.choose([...sharedUses(of, scope, element), ...plainUses(of, scope, element)]),
    iterate: (of, scope) => iteration(of, scope, element),
  };
  return self;
}

/** `kind` is the start of the constructor's name, such as "Int32". */
export function typedArray(kind: string, element: Type): Type {
  const name = `${kind}Array`;
  const self: Type = {
    id: `${name} of ${element.id}`,
    annotation: name,
    create(outer) {
      const scope = deeper(outer);
      const { dice } = scope;
      const from = (type: Type, make: (of: string) => string) => () => {
        const of = read(scope, type);
        return of && make(of);
      };
      return dice.choose([
        () => `new ${name}(${length(scope)})`,
        () => `new ${name}(${length(scope)}).fill(${value(scope, element)})`,
        () => `new ${name}([${dice.several(SHORTEST, 5, () => value(deeper(scope), element)).join(", ")}])`,
        from(array(element), (of) => `${name}.from(${of})`),
        from(self, (of) => of + dice.pick([".slice()", `.subarray(-${SHORTEST})`, `.subarray(0, ${SHORTEST})`])),
        from(self, (of) => `${of}.map(${callback(scope, element, element)})`),
      ]);
    },
    show: (of) => `${of}.join()`,
    parts: (scope) => sharedParts(scope, element),
    use: (of, scope) =>
      scope.dice.choose([
        ...sharedUses(of, scope, element),
        () => `${of}.set(${value(scope, self)}.subarray(1, 3), ${scope.dice.between(0, 2)});`,
        () => `${of}.set([${value(scope, element)}], ${index(scope)});`,
      ]),
    iterate: (of, scope) => iteration(of, scope, element),
  };
  return self;
}

function length(scope: Scope): string {
  return `${SHORTEST} + ${index(scope)}`;
}

/** An arrow function from an element, and perhaps its index, to a `result`. */
function callback(scope: Scope, element: Type, result: Type): string {
  const parameters = [variable(scope, element, "e"), variable(scope, WHOLE, "i")].slice(0, scope.dice.between(1, 2));
  const inner = inCallback(scope, ...parameters);
  const annotation = result.inferred || result === BOOLEAN ? "" : `: ${result.annotation}`;
  const code = result === BOOLEAN ? condition(inner) : value(inner, result);
  return `(${parameters.map(({ name }) => name).join(", ")})${annotation} => ${code}`;
}

/** A consistent comparison with no effects. Its ties show whether a sort is stable. */
function comparator(scope: Scope, element: Type): string | undefined {
  if (element === STRING || element === BIG) return "(a, b) => (a < b ? -1 : a > b ? 1 : 0)";
  const key = read({ ...scope, depth: 0, variables: [{ name: "$", type: element }] }, element === REAL ? REAL : WHOLE);
  if (key === undefined) return undefined;
  const [a, b] = ["a", "b"].map((name) => key.replace("$", name));
  return `(a, b) => ${scope.dice.pick([`${a} - ${b}`, `${b} - ${a}`, `${a} % 3 - ${b} % 3`])}`;
}

function newArray(scope: Scope, self: Type, element: Type): string {
  const { dice } = scope;
  const item = () => value(scope, element);
  const generated = () => {
    const position = variable(scope, WHOLE, "i");
    const make = `(_, ${position.name}): ${element.annotation} => ${value(inCallback(scope, position), element)}`;
    return `Array.from({ length: ${length(scope)} }, ${make})`;
  };
  const mapped = () => {
    const source = dice.pick(scope.unit.types);
    const of = read(scope, array(source));
    return of && `${of}.map(${callback(scope, source, element)})`;
  };
  const copied = () => {
    const of = read(scope, self);
    const order = comparator(scope, element);
    return of && dice.choose([
      () => dice.pick([`${of}.slice()`, `[...${of}]`, `${of}.slice(-${SHORTEST})`, `[...${of}].reverse()`]),
      () => order && `${of}.${dice.pick(["toSorted", "slice().sort"])}(${order})`,
      () => `[${item()}, ...${of}.slice(1, 6), ${item()}]`,
      () => `${of}.filter(${callback(scope, element, BOOLEAN)}).concat(${value(scope, self)}).slice(0, ${LONG})`,
      () => `${of}.flatMap((e) => [e, e]).slice(1, 6)`,
    ]);
  };
  return dice.choose([
    () => `[${dice.several(SHORTEST, 5, () => value(deeper(scope), element)).join(", ")}]`,
    () => `new Array<${element.annotation}>(${length(scope)}).fill(${item()})`,
    generated,
    ...often(2, scope.depth >= 0 && mapped),
    ...often(2, scope.depth >= 0 && copied),
  ]);
}

function sharedParts(outer: Scope, element: Type): Part[] {
  const { dice } = outer;
  const at: Part = { type: element, kind: "place", code: (of, scope) => `${of}[${index(scope)}]` };
  const searching = (type: Type, methods: string[]): Part => ({
    type,
    code: (of, scope) => `${of}.${dice.pick(methods)}(${callback(scope, element, BOOLEAN)})`,
  });
  const lookingUp = (type: Type, methods: string[]): Part => ({
    type,
    code: (of, scope) => `${of}.${dice.pick(methods)}(${value(scope, element)})`,
  });
  const folding = (type: Type): Part => ({
    type,
    code(of, scope) {
      const [total, item] = [variable(scope, type, "t"), variable(scope, element, "e")];
      const step = `(${total.name}, ${item.name}) => ${type.create(inCallback(scope, total, item))}`;
      return `${of}.${dice.pick(["reduce", "reduceRight"])}<${type.annotation}>(${step}, ${value(scope, type)})`;
    },
  });
  const cheap: Part[] = [
    at,
    at,
    at,
    member(".length", WHOLE, "constant"),
    { type: element, code: (of) => isName(of) ? `${of}[${of}.length - 1]` : `${of}.at(-1)!` },
    lookingUp(BOOLEAN, ["includes"]),
    lookingUp(WHOLE, ["indexOf", "lastIndexOf"]),
  ];
  if (!mayLoop(outer)) return cheap;
  return [
    ...cheap,
    searching(BOOLEAN, ["some", "every"]),
    searching(WHOLE, ["findIndex", "findLastIndex"]),
    folding(element.inferred ? WHOLE : STRING),
    ...element === WHOLE || element === REAL ? [extreme(element)] : [],
  ];
}

function extreme(type: Type): Part {
  return { type, code: (of, { dice }) => `Math.${dice.pick(["min", "max"])}(...${of})` };
}

function plainParts(scope: Scope, self: Type, element: Type): Part[] {
  const parts: Part[] = [{ type: BOOLEAN, code: (of, scope) => `(${of} === ${read(scope, self) ?? of})` }];
  if (element.inferred) {
    const slice = (scope: Scope) => `slice(${small(scope)}, ${small(scope)})`;
    parts.push(
      { type: element, code: (of, scope) => `(${of}[${small(scope, 10)} + 1] ?? ${value(scope, element)})` },
      { type: STRING, code: (of, scope) => shortened(scope, `${of}.${slice(scope)}.join(" ")`) },
    );
  }
  if (has(scope, "optionals") && !element.nullable) {
    const type = optional(element, "undefined");
    parts.push(
      { type, code: (of, scope) => `${of}.at(${small(scope, 10)})` },
      { type, code: (of, scope) => `${of}.find(${callback(scope, element, BOOLEAN)})` },
    );
  }
  return parts;
}

function sharedUses(of: string, scope: Scope, element: Type): Option<string>[] {
  const order = comparator(scope, element);
  const visit = () => {
    const [item, position] = [variable(scope, element, "e"), variable(scope, WHOLE, "i")];
    const inner = { ...repeated(scope, LONG), loops: [], returns: undefined, yields: undefined };
    return `${of}.forEach((${item.name}, ${position.name}) => ${body(inner, item, position)});`;
  };
  return [
    () => `${of}.reverse();`,
    () => order && `${of}.sort(${order});`,
    element.inferred === true && (() => `${of}.sort();`),
    () => `${of}.fill(${value(scope, element)}, ${small(scope)}, ${small(scope)});`,
    () => `${of}.copyWithin(${index(scope)}, ${index(scope)});`,
    () => `[${of}[0], ${of}[3]] = [${of}[3], ${of}[0]];`,
    scope.nesting > 0 && mayLoop(scope) && visit,
  ];
}

function plainUses(of: string, scope: Scope, element: Type): Option<string>[] {
  const { dice } = scope;
  const item = (within = scope) => value(within, element);
  const ifShort = `if (${of}.length < ${LONG})`;
  const ifLong = `if (${of}.length > ${SHORTEST})`;
  const removed = () => {
    const taken = variable(scope, element);
    const take = dice.choose([() => "pop()!", () => "shift()!", () => `splice(${dice.between(-3, 3)}, 1)[0]`]);
    return `${ifLong} { const ${taken.name} = ${of}.${take}; ${print([taken])} }`;
  };
  const destructured = () => {
    const [first, third] = [variable(scope, element), variable(scope, element)];
    const rest = localName(scope, "rest");
    const shown = print([first, third, { name: rest, type: array(element) }]);
    return `const [${first.name}, , ${third.name}, ...${rest}] = ${of};\n${shown}`;
  };
  return [
    ...often(
      3,
      () => `${ifShort} ${of}.${dice.pick(["push", "push", "unshift"])}(${dice.several(1, 2, () => item())});`,
    ),
    ...often(3, removed),
    () => `${ifShort} ${of}[${of}.length] = ${item({ ...scope, calls: "closures" })};`,
    () => `${ifShort} ${of}.push(...${of}.slice(-2));`,
    () => `${ifShort} ${of}.splice(${small(scope)}, 1, ${item()}, ${item()});`,
    () => `${ifLong} ${of}.length${dice.pick(["--", ` = ${SHORTEST}`])};`,
    destructured,
  ];
}

function iteration(of: string, scope: Scope, element: Type): Iteration {
  const item = variable(scope, element, "e");
  if (scope.dice.chance(0.7)) return { pattern: item.name, source: of, variables: [item] };
  const position = variable(scope, WHOLE, "i");
  return { pattern: `[${position.name}, ${item.name}]`, source: `${of}.entries()`, variables: [position, item] };
}
