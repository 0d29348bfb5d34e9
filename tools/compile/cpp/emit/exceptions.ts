/** Emits `try`. */
import type { Body } from "../infer/terms.ts";
import { reentered } from "./generators.ts";
import { linesOf, type StepOf } from "./statements.ts";
import { variableName } from "./variables.ts";
import type { Writer } from "./writer.ts";

export function emitTry(writer: Writer, { body, handler, finalizer }: StepOf<"try">): void {
  if (!finalizer) return emitCatch(writer, body, handler);
  const { storage, analysis } = writer.output;
  emitFinally(writer, () => linesOf(writer, finalizer), (name) => {
    const { label, lines } = reentered(writer, () => writer.block(() => emitCatch(writer, body, handler)));
    // The `finally` block may itself throw and catch something.
    const thrown = storage.homeOf(analysis.thrown) === "global" && variableName(writer, analysis.thrown);
    const run = thrown ? [`auto passing = ${thrown};`, `${name}.run();`, `${thrown} = passing;`] : [`${name}.run();`];
    writer.add(...label, "try {", ...lines, "} catch (js::Thrown&) {", ...run, "throw;", "}");
  });
}

/**
 * Writes a block whose `cleanUp` runs whenever it is left, except by a `yield`. `write` writes the block, and is given
 * the name of its `js::Finally`.
 */
export function emitFinally(writer: Writer, cleanUp: () => string[], write: (name: string) => void): void {
  const { state } = writer;
  writer.add(...writer.block(() => {
    const name = writer.name("finally");
    writer.state = undefined;
    const last = [...state ? ["if (resume) return;"] : [], ...cleanUp()];
    writer.state = state;
    const { label, lines } = reentered(writer, () => writer.block(() => write(name)));
    writer.add(...label, "{", `js::Finally ${name} = [&] {`, ...last, "};", ...lines, "}");
  }));
}

function emitCatch(writer: Writer, body: Body, handler: Body | undefined): void {
  if (!handler) return writer.add("{", ...linesOf(writer, body), "}");
  const { label, lines } = reentered(writer, () => linesOf(writer, body));
  if (!writer.state) return writer.add("try {", ...lines, "} catch (js::Thrown&) {", ...linesOf(writer, handler), "}");
  // A generator could not resume inside a `catch`, so the handler comes after it.
  const end = writer.label("no_error");
  writer.add(...label, "try {", ...lines, `goto ${end};`, "} catch (js::Thrown&) {", "}");
  writer.add(...linesOf(writer, handler), `${end}:;`);
}
