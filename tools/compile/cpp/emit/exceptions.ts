/** Emits `try`. */
import type { Body } from "../infer/terms.ts";
import { linesOf, type StepOf } from "./statements.ts";
import { variableName } from "./variables.ts";
import type { Writer } from "./writer.ts";

/** A jump may enter neither a `try` nor a `catch`, so a generator jumps to the `try` and on from inside it. */
function emitResumableTry(writer: Writer, body: Body, handler: Body): void {
  const [first, start, end] = [writer.resumptions.length, writer.label("attempt"), writer.label("no_error")];
  const lines = linesOf(writer, body);
  const jumps = writer.resumptions.slice(first).map((label, i) => `if (resume == ${first + i + 1}) goto ${label};`);
  writer.resumptions.fill(start, first);
  writer.add(`${start}:`, "try {", ...jumps, ...lines, `goto ${end};`, "} catch (js::Thrown&) {", "}");
  writer.add(...linesOf(writer, handler), `${end}:;`);
}

export function emitTry(writer: Writer, { body, handler, finalizer }: StepOf<"try">): void {
  const attempt = (): void => {
    const lines = linesOf(writer, body);
    writer.add(
      ...handler
        ? ["try {", ...lines, "} catch (js::Thrown&) {", ...linesOf(writer, handler), "}"]
        : ["{", ...lines, "}"],
    );
  };
  if (!finalizer) return writer.state && handler ? emitResumableTry(writer, body, handler) : attempt();
  const { state } = writer;
  const lines = writer.block(() => {
    const name = writer.name("finally");
    writer.state = undefined;
    writer.add(`js::Finally ${name} = [&] {`, ...linesOf(writer, finalizer), "};");
    writer.state = state;
    writer.add("try {", ...writer.block(attempt), "} catch (js::Thrown&) {");
    // The block may itself throw and catch something.
    const { thrown } = writer.output.analysis;
    const place = /global/.test(writer.output.storage.homeOf(thrown)) && variableName(writer, thrown);
    writer.add(
      ...place ? [`auto passing = ${place};`, `${name}.run();`, `${place} = passing;`] : [`${name}.run();`],
      "throw;",
      "}",
    );
  });
  writer.add("{", ...lines, "}");
}
