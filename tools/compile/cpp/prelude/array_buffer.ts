/** `ArrayBuffer`. */
import { toIndex } from "./conversions.ts";
import { type Any, Failure, type Native } from "./native.ts";

declare const native: Native;

export class ArrayBuffer {
  /** A view of all of it. */
  $bytes: Uint8Array;

  /** The library itself may give the bytes. */
  constructor(length?: Any, options?: Any, bytes?: Uint8Array) {
    if (options?.maxByteLength !== undefined) native.refuse("an ArrayBuffer is resizable; make a new one, and copy");
    this.$bytes = bytes ?? native.newTyped("Uint8Array", toIndex(length, "Array buffer allocation failed"));
  }

  static isView(value: Any): boolean {
    return native.isTyped(value) || value?.$window !== undefined;
  }

  get byteLength(): number {
    return this.$bytes.length;
  }

  slice(start?: Any, end?: Any): ArrayBuffer {
    return new ArrayBuffer(0, undefined, this.$bytes.slice(start, end));
  }

  get [Symbol.toStringTag](): string {
    return "ArrayBuffer";
  }
}

/** There are no threads to share it with. */
export class SharedArrayBuffer extends ArrayBuffer {
  override get [Symbol.toStringTag](): string {
    return "SharedArrayBuffer";
  }
}

/** The bytes of a typed array, a DataView or an ArrayBuffer, not copied. */
export function bytesOf(source: Any): Uint8Array {
  if (native.isTyped(source)) {
    return native.typedName(source) === "Uint8Array"
      ? source
      : native.newView("Uint8Array", native.bufferBytes(source), native.byteOffset(source), source.byteLength);
  }
  const bytes = source?.$bytes ?? source?.$window;
  if (bytes === undefined) native.fail(Failure.TypeError, "The data must be a string, a typed array or a buffer");
  return bytes;
}
