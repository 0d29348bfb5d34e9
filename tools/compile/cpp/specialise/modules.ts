/** Specialises imports and globals. A module of the prelude is lowered, and run, only once the program reaches it. */
import { type Instruction, Variable } from "../ir/ir.ts";
import * as K from "../ir/kinds.ts";
import { type Shape, shapeOf } from "../ir/types.ts";
import { REQUIRE } from "../lower/imports.ts";
import type { LoweredModule } from "../lower/program.ts";
import { nodeNameOf, preludePath } from "../lower/sources.ts";
import { call } from "./calls.ts";
import { fail } from "./errors.ts";
import type { Frame } from "./frame.ts";
import { findOwn, type Holder, holding, newObject, setOwn } from "./objects.ts";
import { unary } from "./operators.ts";
import { get } from "./properties.ts";
import { load } from "./variables.ts";

const [GLOBALS, OPERATIONS] = [preludePath("globals"), preludePath("operations")];
/** What a script has though `globalThis` lacks it, with what `typeof` gives. */
const SCRIPT_NAMES = new Map([["require", "function"], ["__filename", "string"], ["__dirname", "string"]]);
const ADVICE: [RegExp, string][] = [
  [/^eval$/, "runs text as code; write the code out"],
  [/^Proxy$/, "changes how objects work; use a class"],
  [/^require$/, "needs a literal name"],
  [/^/, "cannot become C++; write it another way, or use --engine js"],
];

/** Notes the real object that one of the prelude's stands for, such as `Math` or `Array.prototype`. */
export function markBuiltIn(f: Frame, shape: Shape, name: string): void {
  if (!f.isPrelude || !f.instance.source.isOnce || !name || shape.root.builtIn) return;
  const node = nodeNameOf(f.place.module);
  // deno-lint-ignore no-explicit-any
  const within = (root: any): object | undefined => name.split(".").reduce((outer, key) => outer?.[key], root);
  const real = (node && within(process.getBuiltinModule(node))) ?? within(globalThis);
  if (real && Object(real) === real && !name.endsWith(".env")) shape.root.builtIn = { name, real };
}

function exportOf(
  f: Frame,
  module: LoweredModule,
  key: string,
  seen = new Set<LoweredModule>(),
): Instruction | undefined {
  const found = module.named.get(key);
  if (found instanceof Variable) {
    f.analysis.moduleInstance(module);
    return load(f, found);
  }
  if (found) return "refusal" in found ? f.refuse(found.refusal) : importValue(f, found.path, found.key);
  if (key === "default" || key === REQUIRE || seen.has(module)) return undefined;
  seen.add(module);
  for (const path of module.starred) {
    const value = exportOf(f, f.analysis.program.module(path), key, seen);
    if (value) return value;
  }
}

function namespaceOf(f: Frame, module: LoweredModule): Instruction {
  const object = newObject(f, f.constant(null), "");
  const modules = new Set([module]);
  for (const { starred } of modules) for (const path of starred) modules.add(f.analysis.program.module(path));
  const names = [...modules].flatMap(({ named }, i) => [...named.keys()].filter((name) => !i || name !== "default"));
  for (const name of new Set(names.sort())) setOwn(f, holding(object), { name }, exportOf(f, module, name)!);
  const node = nodeNameOf(module.module);
  if (node) shapeOf(object.type, K.OBJECT).builtIn = { name: node, real: process.getBuiltinModule(node)! };
  return object;
}

/** An export of the module at `path`, or without a key all of them. */
export function importValue(f: Frame, path: string, key?: string): Instruction {
  const module = f.analysis.program.module(path);
  if (module.named.has(REQUIRE)) {
    const exports = call(f, exportOf(f, module, REQUIRE)!, { items: [] });
    return key === undefined || key === REQUIRE || key === "default" ? exports : get(f, exports, f.constant(key));
  }
  const isPrelude = module.module.origin === "prelude";
  const found = key === undefined ? undefined : exportOf(f, module, key === REQUIRE && isPrelude ? "default" : key);
  if (found) return found;
  if (key === undefined || key === REQUIRE || (key === "default" && isPrelude)) return namespaceOf(f, module);
  // Node's modules that are one object have its members as exports.
  if (isPrelude && module.named.has("default")) return get(f, exportOf(f, module, "default")!, f.constant(key));
  const name = nodeNameOf(module.module);
  f.refuse(
    name
      ? `\`${name}.${key}\` cannot become C++; write it another way, or use --engine js`
      : `${module.module.label} does not export \`${key}\``,
  );
}

/** The value of a name that the program does not declare. */
export function globalValue(f: Frame, name: string): Instruction {
  const found = exportOf(f, f.analysis.program.module(GLOBALS), name);
  if (found) return found;
  if (!(name in globalThis) && !SCRIPT_NAMES.has(name)) {
    return findOwn(f, holding(globalValue(f, "global")), { name }, {
      missing: () => fail(f, "ReferenceError", `${name} is not defined`),
    });
  }
  f.refuse(`\`${name}\` ${ADVICE.find(([names]) => names.test(name))![1]}`);
}

/** `globalThis[name]`, if that is a built-in which the program may not have replaced. */
export function memberOfGlobal(f: Frame, holder: Holder, name: string): Instruction | undefined {
  const isBuiltIn = Object.hasOwn(globalThis, name);
  const builtIn = (): Instruction =>
    name === "undefined" || name === "NaN" || name === "Infinity" ? f.constant(globalThis[name]) : globalValue(f, name);
  return isBuiltIn ? findOwn(f, holder, { name }, { missing: builtIn }) : undefined;
}

/** `typeof name`, which is what it is under Deno, even for what the prelude has on behalf of other hosts. */
export function typeOfGlobal(f: Frame, name: string): Instruction {
  const isOurs = f.analysis.program.module(GLOBALS).named.has(name);
  if (isOurs && !(name in globalThis) && name !== "Bun") return unary(f, "typeof", globalValue(f, name));
  if (!(name in globalThis) && !SCRIPT_NAMES.has(name)) {
    return unary(f, "typeof", findOwn(f, holding(globalValue(f, "global")), { name }, {}));
  }
  return f.constant(SCRIPT_NAMES.get(name) ?? typeof Reflect.get(globalThis, name));
}

/** Calls an export of the prelude's `operations.ts`. */
export function callPrelude(f: Frame, name: string, ...items: Instruction[]): Instruction {
  return call(f, importValue(f, OPERATIONS, name), { items });
}
