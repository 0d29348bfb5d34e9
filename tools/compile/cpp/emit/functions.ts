/** Emits functions, constructors and lambdas. */
import type { Binding, Instance } from "../infer/instances.ts";
import type { Term } from "../infer/terms.ts";
import { only, UNDEFINED } from "../infer/types.ts";
import { type Piece, unmarked } from "../represent/pieces.ts";
import { findsScope, type HeapScope } from "../represent/storage.ts";
import { type Code, primary } from "./code.ts";
import { asGenerator } from "./generators.ts";
import { emitSteps, enterScope, isShort, linesOf } from "./statements.ts";
import { variableName } from "./variables.ts";
import type { Writer } from "./writer.ts";

/** A function with no loop is always inlined up to this many lines, or to fewer if it calls others. */
const LONGEST_INLINED = 12;
const LONGEST_INLINED_CALLER = 2;

function withoutLastReturn(lines: string[]): string[] {
  return unmarked(lines.at(-1) ?? "") === "return;" ? lines.slice(0, -1) : lines;
}

export function emitFunction(writer: Writer, instance: Instance, piece: Piece): void {
  const { types, storage, analysis, pieces } = writer.output;
  const { node, result, creates } = instance;
  const scope = instance.parent && storage.scopeOf({ kind: "closure", node, owner: instance.parent });
  if (scope) writer.locals.set(scope, writer.name("outer"));
  const passed = instance.parameters.filter(({ slot }) => !storage.isUnit(slot.type));
  for (const binding of passed) writer.locals.set(binding, writer.name(binding.name));
  const parameters = [
    ...scope && !findsScope(instance) ? [`${scope.piece.token}* outer`] : [],
    ...passed.slice(creates ? 1 : 0).map((binding) => `${types.of(binding.slot.type)} ${writer.locals.get(binding)}`),
  ];
  writer.returnsValue = !storage.isUnit(result.type);
  if (node.isGenerator) {
    writer.state = [];
    for (const name of ["yielded", "resume", "closing"]) writer.name(name);
  }

  const [lines] = writer.capture(() => {
    if (instance.isRecursive && !analysis.mode.isUnchecked) writer.add("js::check_stack();");
    if (creates) emitCreation(writer, passed[0], !!scope);
    else if (scope && findsScope(instance)) emitScopeOf(writer, passed[0], scope);
    enterScope(writer, node.scope);
    for (const binding of passed.filter((binding) => /global|heap/.test(storage.homeOf(binding)))) {
      writer.add(`${variableName(writer, binding)} = ${writer.locals.get(binding)};`);
    }
    emitSteps(writer, instance.body);
  });
  const type = writer.returnsValue
    ? types.of(result.type)
    : result.type.length || !instance.parent
    ? "void"
    : "[[noreturn]] void";
  const body = writer.state ? asGenerator(writer, lines) : withoutLastReturn(lines);
  const longest = body.some((line) => line.includes("\uE001(")) ? LONGEST_INLINED_CALLER : LONGEST_INLINED;
  const isSmall = body.length <= longest && !instance.isRecursive && !!instance.parent && result.type.length > 0 &&
    !/\b(for|while) \(|\[[&=]\]/.test(body.join());
  piece.text = [
    `${pieces.mark(node.place)}${isSmall ? "INLINE " : ""}${type} ${piece.token}(${parameters.join(", ")}) {`,
    ...body[0] === "" ? body.slice(1) : body,
    "}",
  ].join("\n");
}

function emitScopeOf(writer: Writer, self: Binding | undefined, scope: HeapScope): void {
  const { types, storage } = writer.output;
  const shape = self?.variable === writer.instance.node.self && only(self!.slot.type, "object")?.shape.root;
  const isShared = shape &&
    [...shape.classes].every((made) => made && storage.scopeOf(made.owner.closureOf(made.node.create)) === scope);
  if (!isShared) {
    return void writer.refuse("related classes are declared in different functions; declare them side by side");
  }
  const { isValue, scope: field } = types.struct(shape);
  const value = `static_cast<${scope.piece.token}*>(${writer.locals.get(self!)}${isValue ? "." : "->"}${field})`;
  writer.state?.push(`${scope.piece.token}* outer{};`);
  writer.add(`${writer.state ? "" : `${scope.piece.token}* `}outer = ${value};`);
}

function emitCreation(writer: Writer, self: Binding, hasScope: boolean): void {
  const { types } = writer.output;
  const { piece, isValue, tag, scope } = types.struct(only(self.slot.type, "object")!.shape);
  const name = writer.locals.get(self);
  writer.add(isValue ? `${piece.token} ${name}{};` : `${piece.token}* ${name} = js::make<${piece.token}>();`);
  if (hasScope) writer.add(`${name}${isValue ? "." : "->"}${scope} = outer;`);
  if (tag) writer.add(`${name}${isValue ? "." : "->"}${tag} = ${types.numberOf(writer.instance.creates!)};`);
}

export function emitLambda(writer: Writer, { parameters, body, type }: Term & { kind: "lambda" }): Code {
  const { types } = writer.output;
  const { state, targets, returnsValue } = writer;
  Object.assign(writer, { state: undefined, targets: [], returnsValue: type !== UNDEFINED });
  let head = "";
  const lines = writer.block(() => {
    for (const binding of parameters) writer.locals.set(binding, writer.name(binding.name));
    const list = parameters.map((binding) => `${types.of(binding.slot.type)} ${writer.locals.get(binding)}`).join(", ");
    head = `[&](${list})${writer.returnsValue ? ` -> ${types.of(type)}` : ""} {`;
    writer.add(...withoutLastReturn(linesOf(writer, body)));
  });
  Object.assign(writer, { state, targets, returnsValue });
  return primary(isShort(lines) ? `${head} ${unmarked(lines[0])} }` : [head, ...lines, "}"].join("\n"));
}
