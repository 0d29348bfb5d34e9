// Random typed programs, for comparing what Deno prints with what the compiled C++ prints.
//
// As in Csmith, a program is well defined by construction: it ends soon, throws nothing that it does not catch, and
// stays clear of the differences that the compiler is allowed. As in swarm testing, each seed leaves out about half of
// the features, so that the rest meet each other more often.
import { array } from "./arrays.ts";
import { Dice } from "./dice.ts";
import { declareFunction, declareGenerator } from "./functions.ts";
import { READ_INPUT } from "./input.ts";
import { WHOLE } from "./numbers.ts";
import { type Feature, FEATURES, globalName, has, localName, type Scope, seeing, type Type } from "./scope.ts";
import { type Declaration, declare, printable, sequence } from "./statements.ts";
import { block, print, unambiguous } from "./syntax.ts";
import { compoundType, featureTypes, primitiveTypes } from "./types.ts";

export { INPUT } from "./input.ts";
export { type Feature, FEATURES };

const PRELUDE = `import * as fs from "node:fs";
import process from "node:process";
import type { int } from "podium/host/numbers.ts";

${READ_INPUT}

function trace<T>(label: number, value: T): T {
  console.log("trace", label);
  return value;
}`;

/**
 * A program that reads `INPUT` and runs one independent part per seed. Each part prints `seed N` first, and prints the
 * same whichever seeds are beside it. Seeds are distinct whole numbers from 0 up. Only the given `features` are used.
 */
export function randomProgram(seeds: number[], features: readonly Feature[] = FEATURES): string {
  return [PRELUDE, ...seeds.map((seed) => part(seed, features))].join("\n\n") + "\n";
}

/**
 * The same, but it runs only the part that the environment has in SEED, if it has one. It prints to stderr, which is
 * not buffered, so what it prints before it starts over is seen too.
 */
export function separableProgram(seeds: number[]): string {
  const parts = seeds.map((seed) => `if (!chosen || chosen === "${seed}") {\n${part(seed, FEATURES)}\n}`);
  return [PRELUDE, "const chosen = process.env.SEED;", ...parts, ""].join("\n").replaceAll(
    "console.log",
    "console.error",
  );
}

function part(seed: number, allowed: readonly Feature[]): string {
  let scope = outermostScope(seed, allowed);
  const { dice, unit } = scope;
  const globals: string[] = [];
  const locals: string[] = [];
  const add = (lines: string[], { code, variable }: Declaration) => {
    lines.push(code);
    scope = seeing(scope, variable);
  };
  // Globals are set before the seed is printed, so they are too shallow to print anything themselves.
  const addGlobal = (type: Type) => add(globals, declare({ ...scope, depth: 0 }, globalName(scope, "g"), type));

  unit.types.push(...primitiveTypes(scope));
  unit.types.filter(() => dice.chance(0.5)).forEach(addGlobal);
  unit.types.push(array(WHOLE), ...featureTypes(scope));
  dice.several(2, 4, () => {
    const { type, code } = compoundType(scope);
    globals.push(code);
    unit.types.push(type);
  });
  const functions = dice.several(1, 2, () => {
    const generates = (has(scope, "generators") || has(scope, "coroutines")) && dice.chance(0.5);
    const declared = (generates ? declareGenerator : declareFunction)(scope, globalName(scope, "run"));
    add(globals, declared);
    return declared;
  });

  for (const type of unit.types) add(locals, declare(scope, localName(scope, "v"), type));
  const { lines, after } = sequence(scope, 6, 10);
  const main = block(
    `console.log("seed ${seed}");`,
    ...locals,
    ...functions.map(({ trial }) => trial(scope)),
    ...lines,
    ...printable(after).map((variable) => print([variable])),
  );
  return unambiguous([...globals.filter(Boolean), `function seed${seed}(): void ${main}`, `seed${seed}();`].join("\n"));
}

function outermostScope(seed: number, allowed: readonly Feature[]): Scope {
  const dice = new Dice(seed);
  const features = new Set(FEATURES.filter((feature) => dice.chance(0.5) && allowed.includes(feature)));
  return {
    dice,
    unit: { seed, features, types: [], names: new Set() },
    variables: [],
    depth: 2,
    nesting: 2,
    repeats: 1,
    cost: { steps: 0 },
    calls: "anything",
    mayThrow: false,
    loops: [],
  };
}
