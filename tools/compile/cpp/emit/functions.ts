/** The fourth pass: emits a C++ function for each instance that the program can reach. */
import { refusalFor } from "../../refusal.ts";
import type { Analysis } from "../infer/frame.ts";
import type { Binding, Instance } from "../infer/instances.ts";
import type { Term } from "../infer/terms.ts";
import { only, UNDEFINED } from "../infer/types.ts";
import type { Piece, Pieces } from "../represent/pieces.ts";
import { EndlessType } from "../represent/types.ts";
import { type Code, primary } from "./code.ts";
import { placeOf } from "./expressions.ts";
import { emitSteps, enterScope, isShort, linesOf, unmarked } from "./statements.ts";
import { Output, Writer } from "./writer.ts";

/** The pieces of the program. The first is its top level. Throws a `Refusal` for what cannot be compiled. */
export function emit(analysis: Analysis): Pieces {
  const output = new Output(analysis);
  output.functionOf(analysis.main);
  for (const [instance, piece] of output.functions) {
    const writer = new Writer(output, instance, piece);
    try {
      emitFunction(writer, instance, piece);
    } catch (error) {
      if (!(error instanceof EndlessType)) throw error;
      writer.refuse("an array or collection holds its own kind and nothing else; put it in a field of an object");
      break;
    }
  }
  if (output.refusals.length) throw refusalFor(output.refusals.map(({ place, message }) => ({ ...place, message })));
  return output.pieces;
}

function withoutLastReturn(lines: string[]): string[] {
  return unmarked(lines.at(-1) ?? "") === "return;" ? lines.slice(0, -1) : lines;
}

function emitFunction(writer: Writer, instance: Instance, piece: Piece): void {
  const { types, storage, analysis, pieces } = writer.output;
  const { node, result, creates } = instance;
  const scope = instance.parent && storage.scopeOf({ kind: "closure", node, owner: instance.parent });
  if (scope) writer.locals.set(scope, writer.name("outer"));
  const passed = instance.parameters.filter(({ slot }) => !storage.isUnit(slot.type));
  for (const binding of passed) writer.locals.set(binding, writer.name(binding.name));
  const parameters = [
    ...scope ? [`${scope.piece.token}* outer`] : [],
    ...passed.slice(creates ? 1 : 0).map((binding) => `${types.of(binding.slot.type)} ${writer.locals.get(binding)}`),
  ];
  writer.returnsValue = !storage.isUnit(result.type);
  if (node.isGenerator) writer.state = [], writer.name("yielded"), writer.name("resume");

  const [lines] = writer.capture(() => {
    if (instance.isRecursive && !analysis.mode.trustsIndices) writer.add("js::check_stack();");
    if (creates) emitCreation(writer, passed[0]);
    enterScope(writer, node.scope);
    for (const binding of passed.filter((binding) => /global|heap/.test(storage.homeOf(binding)))) {
      writer.add(`${placeOf(writer, binding)} = ${writer.locals.get(binding)};`);
    }
    emitSteps(writer, instance.body);
  });
  const type = writer.returnsValue
    ? types.of(result.type)
    : result.type.length || !instance.parent
    ? "void"
    : "[[noreturn]] void";
  const body = writer.state ? asGenerator(writer, lines) : withoutLastReturn(lines);
  piece.text = [
    `${pieces.mark(node.place)}${type} ${piece.token}(${parameters.join(", ")}) {`,
    ...body[0] === "" ? body.slice(1) : body,
    "}",
  ].join("\n");
}

function emitCreation(writer: Writer, self: Binding): void {
  const { types } = writer.output;
  const { piece, isValue, tag } = types.struct(only(self.slot.type, "object")!.shape);
  const name = writer.locals.get(self);
  writer.add(isValue ? `${piece.token} ${name}{};` : `${piece.token}* ${name} = js::make<${piece.token}>();`);
  if (tag) writer.add(`${name}${isValue ? "." : "->"}${tag} = ${types.numberOf(writer.instance.creates!)};`);
}

/** A generator is a lambda that keeps its variables, and goes on from where it last returned. */
function asGenerator(writer: Writer, lines: string[]): string[] {
  const { types } = writer.output;
  const { type } = writer.instance.result;
  const jumps = Array.from({ length: writer.resumptions }, (_, i) => `if (resume == ${i + 1}) goto resume_${i + 1};`);
  const head = `return ${types.of(type)}([=](${
    types.of(only(type, "iterator")!.shape.itemType)
  }& yielded) mutable -> bool {`;
  return [...writer.state!, "int resume = 0;", head, ...jumps, ...lines, "}, true);"];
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
