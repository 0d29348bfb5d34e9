/** The fourth pass: emits a C++ function for each instance that the program can reach. */
import { refusalFor } from "../../refusal.ts";
import type { Analysis } from "../infer/frame.ts";
import type { Pieces } from "../represent/pieces.ts";
import { EndlessType } from "../represent/types.ts";
import { emitFunction } from "./functions.ts";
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
      writer.refuse("a map has keys of its own kind; use objects for the keys");
      break;
    }
  }
  if (output.refusals.length) throw refusalFor(output.refusals.map(({ place, message }) => ({ ...place, message })));
  return output.pieces;
}
