/**
 * Emits generators. One is a lambda that keeps its variables, and jumps to where it last returned. `resume` is the
 * number of that `yield`, and is 0 while it runs. Called with `closing`, it returns from there.
 */
import type { Term } from "../infer/terms.ts";
import { only } from "../infer/types.ts";
import { emitArgument } from "./expressions.ts";
import type { Writer } from "./writer.ts";

/** The jumps to the `yield`s from number `first` + 1 on. */
function jumps({ resumptions }: Writer, first = 0): string[] {
  return resumptions.map((label, i) => `if (resume == ${i + 1}) goto ${label};`).slice(first);
}

/** The body of a generator whose own statements are `lines`. */
export function asGenerator(writer: Writer, lines: string[]): string[] {
  const { types } = writer.output;
  const { type } = writer.instance.result;
  const item = types.of(only(type, "iterator")!.shape.itemType);
  const head = `return ${types.of(type)}([=](${item}& yielded, bool closing) mutable -> bool {`;
  return [...writer.state!, "int resume = 0;", head, ...jumps(writer), "if (closing) return false;", ...lines, "});"];
}

export function emitYield(writer: Writer, value: Term): void {
  const { text } = emitArgument(writer, value);
  const number = writer.resumptions.length + 1;
  writer.resumptions.push(`resume_${number}`);
  writer.add(`yielded = ${text}, resume = ${number};`, "return true;");
  writer.add(`resume_${number}: resume = 0;`, "if (closing) return false;");
}

/**
 * Writes a block that a jump may not enter, such as a `try`. A generator resumes at the label before it, and jumps on
 * from its first lines. Elsewhere, or without a `yield` inside, there is no label.
 */
export function reentered(writer: Writer, write: () => string[]): { label: string[]; lines: string[] } {
  const first = writer.resumptions.length;
  const lines = write();
  const onward = jumps(writer, first);
  if (!onward.length) return { label: [], lines };
  const name = writer.label("reenter");
  writer.resumptions.fill(name, first);
  return { label: [`${name}:`], lines: [...onward, ...lines] };
}
