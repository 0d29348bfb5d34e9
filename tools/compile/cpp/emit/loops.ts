/** Emits loops. */
import type { Body } from "../infer/terms.ts";
import { unmarked } from "../represent/pieces.ts";
import { type Code, primary } from "./code.ts";
import { emitFinally } from "./exceptions.ts";
import { emitEffect, emitValue } from "./expressions.ts";
import { emitBraced, enterScope, isShort, leaveScope, linesOf, type StepOf, targeted } from "./statements.ts";
import type { Target, Writer } from "./writer.ts";

function loopLines(writer: Writer, target: Target, body: Body): string[] {
  const lines = linesOf(writer, body);
  return target.continue ? ["{", ...lines, "}", `${target.continue}:;`] : lines;
}

/** Statements as one expression, for the head of a loop. */
function inHead(writer: Writer, write: () => Code | undefined): string {
  const { state } = writer;
  let result: Code | undefined;
  writer.state = undefined;
  const lines = writer.block(() => result = write());
  writer.state = state;
  if (!lines.length) return result?.text ?? "";
  const isPlain = !result && lines.every((line) => /^[^ ]+( [-+*/%&|^<>]*= .*)?;$/.test(unmarked(line)));
  if (isPlain) return lines.map((line) => unmarked(line).slice(0, -1)).join(", ");
  return ["[&] {", ...lines, ...result ? [`return ${result.text};`] : [], "}()"].join("\n");
}

/** Declarations of numbers of one type as one, so that they fit in the head of a loop. */
function asOneDeclaration(lines: string[]): string[] {
  const parts = lines.map((line) => /^(int|i64|Num|double) (.*);$/.exec(unmarked(line)));
  if (!parts.length || !parts.every((part) => part && part[1] === parts[0]?.[1])) return lines;
  return [`${parts[0]![1]} ${parts.map((part) => part![2]).join(", ")};`];
}

export function emitLoop(writer: Writer, { label, scope, start, test, step, testsLast, body }: StepOf<"loop">): void {
  const target: Target = { label, kind: "loop" };
  const heap = writer.output.storage.heapScope(writer.instance, scope);
  targeted(writer, target, () => {
    let isAlone = true;
    const lines = writer.block(() => {
      const [declarations] = writer.capture(() => {
        enterScope(writer, scope);
        for (const term of start) emitEffect(writer, term);
      });
      const before = asOneDeclaration(declarations);
      const condition = inHead(
        writer,
        () => test?.type.length ? emitValue(writer, test) : (test && emitEffect(writer, test), primary("false")),
      );
      const after = inHead(writer, () => {
        // Each turn has its own copy of the variables that closures capture.
        if (heap) writer.add(`${writer.locals.get(heap)} = js::make(*${writer.locals.get(heap)});`);
        return void (step && emitEffect(writer, step));
      });
      const inner = loopLines(writer, target, body);
      if (testsLast) return writer.add("do {", ...inner, `} while (${condition});`);
      isAlone = !before.length || isShort(before);
      if (!isAlone) writer.add(...before);
      const first = isAlone && before.length ? unmarked(before[0]) : ";";
      emitBraced(
        writer,
        first === ";" && !after ? `while (${condition})` : `for (${first} ${condition}; ${after})`,
        inner,
      );
    });
    writer.add(...isAlone ? lines : ["{", ...lines, "}"]);
  });
  leaveScope(writer, scope);
}

export function emitEach(writer: Writer, { label, item, source, body }: StepOf<"each">): void {
  const { types, pieces } = writer.output;
  const target: Target = { label, kind: "loop" };
  const [items, type] = [emitValue(writer, source), types.of(item.slot.type)];
  if (writer.state) {
    const iterator = writer.declare(types.of(source.type), "items", items);
    writer.locals.set(item, writer.declare(type, item.name));
    const head = `while (${iterator}.advance(${writer.locals.get(item)})) {`;
    const loop = (): void => writer.add(head, ...loopLines(writer, target, body), "}");
    return emitFinally(writer, () => [`${iterator}.close();`], () => targeted(writer, target, loop));
  }
  pieces.features.add(".begin(").add(".end(");
  // Nothing else can see a literal, so it needs no memory of the heap.
  const isLiteral = source.kind === "native" && source.form === "$T{$0*}" && items.text.endsWith("}");
  const range = isLiteral ? `std::initializer_list<${type}>${items.text.slice(items.text.indexOf("{"))}` : items.text;
  targeted(writer, target, () =>
    writer.add(...writer.block(() => {
      writer.locals.set(item, writer.name(item.name));
      emitBraced(writer, `for (${type} ${writer.locals.get(item)} : ${range})`, loopLines(writer, target, body));
    })));
}
