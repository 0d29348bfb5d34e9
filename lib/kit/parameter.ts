/**
 * Numbers that `podium tune` may change. Declare each once, at the top level of a module. Its value is the environment
 * variable `PODIUM_<NAME>`, or else the value baked into the bundle, or else the default.
 *
 * @example
 * ```ts
 * import { assertEquals } from "@std/assert";
 * import { intParameter, parameter } from "podium/kit/parameter.ts";
 *
 * const START_HEAT = parameter("start_heat", 20, 1, 50, "log");
 * const WIDTH = intParameter("width", 100, 10, 500);
 * assertEquals([START_HEAT, WIDTH], [20, 100]);
 * ```
 *
 * @module
 */
import type { float, int } from "../host/numbers.ts";
import { fail, log, setting } from "../host/process.ts";
import { isReserved, numberSetting } from "./_settings.ts";

/** How `tune` spreads its trials over a range. By default, a positive one that spans 100-fold has a log scale. */
type Scale = "log" | "linear";

function declared(kind: string, name: string, fallback: float, low: float, high: float, scale?: Scale): float {
  const key = settingName(name);
  if (isReserved(key)) fail(`parameter "${name}": PODIUM_${key} is one of Podium's own settings; rename it`);
  if (setting("DESCRIBE") !== "") log(`[PARAM] ${name} ${kind} ${fallback} ${low} ${high}${scale ? ` ${scale}` : ""}`);
  return numberSetting(key, fallback);
}

/** Upper case by hand, since `toUpperCase` would bring its Unicode tables into a native build. */
function settingName(name: string): string {
  let key = "";
  for (let i = 0; i < name.length; i++) {
    const code: int = name.charCodeAt(i);
    const lower = code >= 97 && code <= 122;
    if (!lower && !(code >= 65 && code <= 90) && !(code >= 48 && code <= 57) && code !== 95) {
      fail(`parameter "${name}": a name may hold only letters, digits and _`);
    }
    key += String.fromCharCode(lower ? code - 32 : code);
  }
  return key;
}

/** A tunable real number, with its default and the range to search. */
export function parameter(name: string, fallback: float, low: float, high: float, scale?: Scale): float {
  return declared("float", name, fallback, low, high, scale);
}

/** A tunable integer, with its default and the range to search, both ends included. */
export function intParameter(name: string, fallback: int, low: int, high: int, scale?: Scale): int {
  return declared("int", name, fallback, low, high, scale) | 0;
}
