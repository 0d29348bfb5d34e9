/**
 * Which modules run, and in what order. As in Deno, an import that gives only types loads nothing. As in a JavaScript
 * bundle, a module that its package marks as free of side effects runs only if something that it declares is used.
 */
import { type Fn, Variable } from "../ir/ir.ts";
import { walk } from "../ir/walk.ts";
import type { Import } from "./builder.ts";
import { REQUIRE } from "./imports.ts";
import type { LoweredModule, Program } from "./program.ts";

/** What a module's code reads from other modules. */
function importsIn(main: Fn): Import[] {
  const [functions, imports] = [new Set([main]), [] as Import[]];
  for (const { body } of functions) {
    walk(
      body,
      ({ op, path, key, target }) =>
        op === "import" ? imports.push({ path: path!, key }) : target && functions.add(target),
    );
  }
  return imports;
}

/** The modules to run. The last is the entry. */
export function runOrder(program: Program): LoweredModule[] {
  const { sources } = program;
  const own = new Set(sources.modules.map(({ path }) => path));
  const running = new Set<string>();
  /** For each module, those that it takes a value from. */
  const suppliers = new Map([...own].map((path) => [path, new Set<string>()]));
  const asked = new Set<string>();

  const run = (path: string): void => {
    if (running.has(path)) return;
    running.add(path);
    const { main, named } = program.module(path);
    const passedOn = [...named.values()].flatMap((one) => "path" in one ? one.path : []);
    for (const other of [...sources.get(path).loads, ...passedOn]) load(path, other);
    for (const one of importsIn(main)) use(path, one);
  };
  const load = (importer: string, path: string): void => {
    suppliers.get(importer)!.add(path);
    if (own.has(path) && sources.get(path).hasSideEffects) run(path);
  };
  const use = (importer: string, { path, key }: Import): void => {
    load(importer, path);
    if (!own.has(path) || asked.has(`${key} ${path}`)) return;
    asked.add(`${key} ${path}`);
    const { named, starred } = program.module(path);
    const isWhole = key === undefined || key === REQUIRE || named.has(REQUIRE);
    const found = isWhole ? [...named.values()] : named.has(key) ? [named.get(key)!] : [];
    if (isWhole || found[0] instanceof Variable) run(path);
    for (const one of found) if ("path" in one) use(path, one);
    if (isWhole || found.length === 0) starred.forEach((other) => use(path, { path: other, key }));
  };
  run(sources.entry);

  const order: LoweredModule[] = [];
  const visit = (path: string): void => {
    if (!own.delete(path)) return;
    for (const target of sources.get(path).targets.values()) {
      if ("path" in target && suppliers.get(path)!.has(target.path)) visit(target.path);
    }
    if (running.has(path)) order.push(program.module(path));
  };
  visit(sources.entry);
  return order;
}
