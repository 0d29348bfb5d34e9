// Branches, loops, jumps and exceptions. Every loop has a counter that its body cannot change.
import { often } from "./dice.ts";
import { array } from "./arrays.ts";
import { condition } from "./conditions.ts";
import { caughtError } from "./errors.ts";
import { closure } from "./functions.ts";
import { index, update, WHOLE, whole } from "./numbers.ts";
import { has, inFunction, localName, mayLoop, repeated, type Scope, seeing, type Variable, variable } from "./scope.ts";
import { body } from "./statements.ts";
import { text } from "./strings.ts";
import { annotated, block, print } from "./syntax.ts";
import { read, value } from "./values.ts";

const MOST_TURNS = 6;

/** A statement that holds others. */
export function compound(scope: Scope): string {
  const loops = mayLoop(scope);
  return scope.dice.choose([
    ...often(3, () => branch(scope)),
    () => switchStatement(scope),
    ...often(3, loops && (() => countedLoop(scope))),
    ...often(3, loops && (() => forOf(scope))),
    loops && (() => bestOf(scope)),
    loops && has(scope, "closures") && (() => closuresInLoop(scope)),
    ...often(2, has(scope, "exceptions") && (() => tryStatement(scope))),
    ...often(6, has(scope, "built-in errors") && (() => caughtError(scope))),
  ]);
}

/** A conditional `break`, `continue`, `return` or `throw`, if one is allowed here. */
export function jump(scope: Scope): string | undefined {
  const { dice, loops, returns } = scope;
  const leave = dice.pick(["break", "continue"]);
  const code = dice.attempt([
    loops.length > 0 && (() => `${leave};`),
    loops.length > 0 && (() => `${leave} ${dice.pick(loops)};`),
    () => returns && `return ${value(scope, returns)};`,
    ...often(2, scope.mayThrow && (() => throwStatement(scope))),
  ]);
  return code && `if (${condition(scope)}) ${code}`;
}

function throwStatement(scope: Scope): string {
  return `throw new ${scope.dice.pick(["Error", "RangeError"])}(${text(scope).code});`;
}

function branch(scope: Scope): string {
  const arms = scope.dice.several(1, 2, () => `if (${condition(scope)}) ${body(scope)}`);
  return [...arms, ...scope.dice.several(0, 1, () => body(scope))].join(" else ");
}

/** Its cases come in any order, and some fall through. */
function switchStatement(scope: Scope): string {
  const { dice } = scope;
  const [subject, ...labels] = dice.chance(0.7)
    ? [`${whole(scope).code} & 3`, "case 0", "case 1", "case 3", "default"]
    : [`${text(scope).code}.charAt(0)`, 'case "a"', 'case "#"', 'case ""', "default"];
  const cases = dice.shuffled(labels).slice(1).map((label) => {
    return `${label}: ${body({ ...scope, nesting: 1 })}${dice.chance(0.7) ? " break;" : ""}`;
  });
  return `switch (${subject}) ${block(...cases)}`;
}

/** Puts a body, and a label if the body uses it, into the loop that `around` writes. */
function loop(scope: Scope, variables: Variable[], around: (body: string) => string): string {
  const label = localName(scope, "loop");
  const code = body({ ...repeated(scope, MOST_TURNS), loops: [...scope.loops, label] }, ...variables);
  return (code.includes(` ${label};`) ? `${label}: ` : "") + around(code);
}

function countedLoop(scope: Scope): string {
  const { dice } = scope;
  const counter = variable(scope, WHOLE, "i");
  const i = counter.name;
  const turns = dice.between(2, MOST_TURNS);
  const inner = repeated(scope, MOST_TURNS);
  const counted = (head: string) => loop(scope, [counter], (body) => `for (${head}) ${body}`);
  const declared = (around: (body: string) => string) => `let ${i} = 0;\n${loop(scope, [counter], around)}`;
  return dice.choose([
    () => counted(`let ${i} = 0; ${i} < ${turns}; ${i}++`),
    () => counted(`let ${i} = 0; ${i} <= ${index(inner)}; ++${i}`),
    () => counted(`let ${i} = ${turns}; ${i} >= -1; ${i} -= 2`),
    () => counted(`let ${i} = ${2 ** 31 - 2}; ${i} < ${2 ** 31 + 2}; ${i}++`),
    () => counted(`let ${i} = 1; ${i} < 1e10; ${i} *= 300`),
    () => declared((body) => `while (${i}++ < ${turns} && ${condition(inner)}) ${body}`),
    () => declared((body) => `do ${body} while (++${i} < ${turns} && ${condition(inner)});`),
  ]);
}

function forOf(scope: Scope): string | undefined {
  const iteration = scope.dice.attempt(scope.variables.map(({ name, type }) => () => type.iterate?.(name, scope)));
  if (iteration === undefined) return undefined;
  const { pattern, source, variables, endless } = iteration;
  const head = `for (const ${pattern} of ${source})`;
  if (!endless) return loop(scope, variables, (body) => `${head} ${body}`);
  const turns = localName(scope, "turns");
  const guarded = (body: string) => `${head} ${body.replace("{", `{\n  if (++${turns} > ${MOST_TURNS}) break;`)}`;
  return `let ${turns} = 0;\n${loop(scope, variables, guarded)}`;
}

/** The search for a minimum that starts from `Infinity`, and may end there. */
function bestOf(scope: Scope): string {
  const best = localName(scope, "best");
  const item = variable(scope, WHOLE, "e");
  const inner = repeated(seeing(scope, item), MOST_TURNS);
  const [start, better] = scope.dice.pick([["Infinity", "min"], ["-Infinity", "max"]]);
  const step = `if (${condition(inner)}) ${best} = Math.${better}(${best}, ${whole(inner).code});`;
  return [
    `let ${best} = ${start};`,
    `for (const ${item.name} of ${read(scope, array(WHOLE)) ?? "[3, 1, 2]"}) ${step}`,
    `console.log("${best}", ${best} + 0, ${best} === ${start});`,
  ].join("\n");
}

/** Each turn of a loop has its own counter and locals, which its closure keeps and changes after the loop. */
function closuresInLoop(scope: Scope): string {
  const made = variable(scope, array(closure(WHOLE)), "made");
  const counter = variable(scope, WHOLE, "i");
  const local = { ...variable(scope, WHOLE), mutable: true };
  const inner = repeated(seeing(scope, counter), 4);
  const inClosure: Scope = { ...inFunction(inner, local), calls: "nothing" };
  const change = update({ ...inClosure, variables: [counter, local] }, WHOLE);
  const turn = block(
    `let ${annotated(local)} = ${value(inner, WHOLE)};`,
    `${made.name}.push((n) => (n + ${change} + ${counter.name} + ${value(inClosure, WHOLE)}) % 1000003);`,
    `${local.name}++;`,
  );
  return [
    `const ${annotated(made)} = [];`,
    `for (let ${counter.name} = 0; ${counter.name} < 4; ${counter.name}++) ${turn}`,
    print([made, made]),
  ].join("\n");
}

function tryStatement(scope: Scope): string {
  const { dice } = scope;
  const guarded = { ...scope, mayThrow: true };
  const attempt = body(guarded).replace(/}$/, () => `  if (${condition(guarded)}) ${throwStatement(guarded)}\n}`);
  const report = 'console.log("caught", error instanceof RangeError, (error as Error).message);';
  const handler = body(scope).replace("{", `{\n  ${report}`);
  const cleanUp: Scope = { ...scope, mayThrow: false, loops: [], returns: undefined, yields: undefined };
  return `try ${attempt} catch (error) ${handler}${dice.chance(0.5) ? ` finally ${body(cleanUp)}` : ""}`;
}
