/** The first pass: from TypeScript's syntax to one tree for the whole program. */
import { recordTypeNames, recordVariantFields } from "./annotations.ts";
import { Context, isNativeModule } from "./context.ts";
import type { Sources } from "./sources.ts";
import { lowerStatements } from "./statements.ts";
import { FunctionNode, type Program } from "./tree.ts";
import { findUsage } from "./variables.ts";

/** Lowers every module into the body of one function, in the order in which they run. */
export function lower({ sources, checker }: Sources): Program {
  const main = new FunctionNode("start", { module: sources.at(-1)!.module, line: 1 }, undefined);
  const program: Program = {
    main,
    prelude: new Map(),
    extensions: new Map(),
    typeNames: new Map(),
    variantFields: new Map(),
  };
  const context = new Context(program, sources, checker);
  for (const source of sources.filter(({ module }) => !isNativeModule(module.label))) {
    context.source = source;
    recordTypeNames(source.file, program.typeNames);
    if (!source.isPrelude) recordVariantFields(context, source.file, program.variantFields);
    main.body.push(...lowerStatements(context, source.file.statements));
    if (!source.isPrelude) continue;
    const prefix = source.module.path.endsWith("globals.ts") ? "global " : "";
    for (const symbol of checker.getExportsOfModule(checker.getSymbolAtLocation(source.file)!)) {
      program.prelude.set(prefix + symbol.name, context.variableOf(symbol));
    }
  }
  findUsage(program);
  return program;
}
