import { UsageError } from "../../base/errors.ts";
import { readJson } from "../../base/json.ts";
import { isNumber } from "../../base/numbers.ts";
import { checkParameterName } from "../../solver/parameters.ts";
import type { Engine } from "../../solver/program.ts";
import type { Arguments, Flag } from "../arguments.ts";

/** The flags that choose a solver and set it up. `bundle` takes these. */
export const SETTING_FLAGS: Record<string, Flag> = {
  solver: {
    value: "NAME",
    help: 'One of the problem\'s solvers, or an entry file. "default" is the first that it lists.',
  },
  time: { value: "SECONDS", help: "The solver's time, start-up included. Default: the contest's limit." },
  work: { value: "N", help: "A repeatable budget in place of the clock: about N milliseconds of native work." },
  seed: { value: "N", help: "The seed of the solver's random numbers. Default: 1." },
  param: { value: "NAME=VALUE", repeat: true, help: "Set a parameter. May be repeated." },
  params: { value: "FILE", help: "Set parameters from a JSON object, such as the one that tune writes." },
};

/** Those, and the flags that choose how it runs. */
export const SOLVER_FLAGS: Record<string, Flag> = {
  ...SETTING_FLAGS,
  engine: { value: "js|native", help: "Run the TypeScript directly (default), or compiled through C++." },
  checked: { help: "With --engine native: check every index, and warn of numbers that do not fit." },
};

/** The engine that the flags ask for. */
export function engineFrom(args: Arguments): Engine {
  const engine = args.choice("engine", ["js", "native"]) ?? "js";
  if (args.has("checked") && engine !== "native") throw new UsageError("--checked needs --engine native");
  return { engine, checked: args.has("checked") };
}

function parameterText(source: string, name: string, value: unknown): [string, string] {
  checkParameterName(name, source);
  const text = typeof value === "string" || typeof value === "number" ? String(value).trim() : "";
  if (isNumber(text)) return [name, text];
  throw new UsageError(`${source}: ${name} is ${JSON.stringify(value) ?? "without a value"}, expected a number`);
}

/** The parameters in the file of `--params`, by their own names. */
export function savedParametersFrom(args: Arguments): Record<string, string> {
  const file = args.text("params");
  return Object.fromEntries(file ? Object.entries(readJson(file)).map((pair) => parameterText(file, ...pair)) : []);
}

/** Those, and the parameters of `--param` over them. */
export function parametersFrom(args: Arguments): Record<string, string> {
  const saved = savedParametersFrom(args);
  const given = args.texts("param").map((pair) => pair.split(/=(.*)/s));
  return { ...saved, ...Object.fromEntries(given.map(([name, value]) => parameterText("--param", name, value))) };
}

/** The settings that the flags give, by their names without `PODIUM_`: `TIME`, `WORK`, `SEED` and each parameter. */
export function settingsFrom(args: Arguments, parameters = parametersFrom(args)): Record<string, string> {
  if (args.has("time") && args.has("work")) throw new UsageError("give --time or --work, not both");
  const settings = {
    ...Object.fromEntries(Object.entries(parameters).map(([name, value]) => [name.toUpperCase(), value])),
    TIME: args.number("time", 0.001, 86400),
    WORK: args.integer("work", 0, 1e9),
    SEED: args.integer("seed", 0, 2 ** 31 - 1),
  };
  return Object.fromEntries(
    Object.entries(settings).flatMap(([name, value]) => value === undefined ? [] : [[name, String(value)]]),
  );
}
