/** `ArrayBuffer`, and the typed arrays that share one. */
import { toInteger } from "../conversions.ts";
import type { Frame } from "../frame.ts";
import { native, type Term } from "../terms.ts";
import { include, type Type, type TypedKind } from "../types.ts";
import type { Call, Library } from "./call.ts";

const ARRAY_BUFFER: Type = [{ kind: "ArrayBuffer" }];

/** `array.buffer`. A typed array knows only its own items, so they must be all of the buffer. */
export function bufferOf(frame: Frame, array: Term): Term {
  const [{ kind }] = array.type;
  if (kind === "Buffer" || frame.analysis.partialViews.has(kind)) {
    frame.refuse(`\`.buffer\` is read of a ${kind}, which may be a part of one; keep the ArrayBuffer in a variable`);
  }
  return native("js::buffer_of($0)", ARRAY_BUFFER, array);
}

/** `new Int32Array(buffer, offset, length)` and its kin. */
export function viewOf(call: Call, kind: TypedKind, buffer: Term): Term {
  const bounds = call.integers(1, 2);
  include(call.frame.analysis.views, kind);
  if (bounds.length) include(call.frame.analysis.partialViews, kind);
  return native(`js::view_of<$T>($0*)`, [{ kind }], buffer, ...bounds);
}

export const BUFFER_FUNCTIONS: Library = {
  "new ArrayBuffer": (call) =>
    native("js::buffer_of(Uint8Array::of_length($0))", ARRAY_BUFFER, toInteger(call.frame, call.value(0))),
};
