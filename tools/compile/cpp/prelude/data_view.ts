/** `DataView`. */
import { ArrayBuffer } from "./array_buffer.ts";
import { toIndex } from "./conversions.ts";
import { type Any, Failure, type Native } from "./native.ts";
import { itemSize, toItem } from "./typed_array.ts";

declare const native: Native;

const OUTSIDE = "Offset is outside the bounds of the DataView";

/** Where one value is put together, aligned and little-endian. */
const scratch: Uint8Array = native.newTyped("Uint8Array", 8);

/** Reads one item of the typed array `name` from any offset. */
export function readValue(bytes: Uint8Array, name: string, offset: Any, isLittleEndian: Any): Any {
  const at = toIndex(offset, OUTSIDE);
  const size = itemSize(name);
  if (at + size > bytes.length) native.fail(Failure.RangeError, OUTSIDE);
  for (let i = 0; i < size; i++) native.put(scratch, isLittleEndian ? i : size - 1 - i, native.item(bytes, at + i));
  return native.item(native.newView(name, scratch, 0, 1), 0);
}

/** Writes one such item, and gives the offset after it. */
export function writeValue(bytes: Uint8Array, name: string, offset: Any, value: Any, isLittleEndian: Any): number {
  const at = toIndex(offset, OUTSIDE);
  const size = itemSize(name);
  const cell = native.newView(name, scratch, 0, 1);
  native.put(cell, 0, toItem(cell, value));
  if (at + size > bytes.length) native.fail(Failure.RangeError, OUTSIDE);
  for (let i = 0; i < size; i++) native.put(bytes, at + i, native.item(scratch, isLittleEndian ? i : size - 1 - i));
  return at + size;
}

export class DataView {
  $buffer: ArrayBuffer;
  $window: Uint8Array;

  constructor(buffer: Any, offset?: Any, length?: Any) {
    if (!(buffer instanceof ArrayBuffer)) {
      native.fail(Failure.TypeError, "First argument to DataView constructor must be an ArrayBuffer");
    }
    this.$buffer = buffer;
    this.$window = new Uint8Array(buffer as Any, offset, length);
  }

  get buffer(): ArrayBuffer {
    return this.$buffer;
  }

  get byteOffset(): number {
    return native.byteOffset(this.$window);
  }

  get byteLength(): number {
    return this.$window.length;
  }

  get [Symbol.toStringTag](): string {
    return "DataView";
  }

  getInt8(offset: Any): number {
    return readValue(this.$window, "Int8Array", offset, true);
  }

  setInt8(offset: Any, value: Any): void {
    writeValue(this.$window, "Int8Array", offset, value, true);
  }

  getUint8(offset: Any): number {
    return readValue(this.$window, "Uint8Array", offset, true);
  }

  setUint8(offset: Any, value: Any): void {
    writeValue(this.$window, "Uint8Array", offset, value, true);
  }

  getInt16(offset: Any, isLittleEndian?: Any): number {
    return readValue(this.$window, "Int16Array", offset, isLittleEndian);
  }

  setInt16(offset: Any, value: Any, isLittleEndian?: Any): void {
    writeValue(this.$window, "Int16Array", offset, value, isLittleEndian);
  }

  getUint16(offset: Any, isLittleEndian?: Any): number {
    return readValue(this.$window, "Uint16Array", offset, isLittleEndian);
  }

  setUint16(offset: Any, value: Any, isLittleEndian?: Any): void {
    writeValue(this.$window, "Uint16Array", offset, value, isLittleEndian);
  }

  getInt32(offset: Any, isLittleEndian?: Any): number {
    return readValue(this.$window, "Int32Array", offset, isLittleEndian);
  }

  setInt32(offset: Any, value: Any, isLittleEndian?: Any): void {
    writeValue(this.$window, "Int32Array", offset, value, isLittleEndian);
  }

  getUint32(offset: Any, isLittleEndian?: Any): number {
    return readValue(this.$window, "Uint32Array", offset, isLittleEndian);
  }

  setUint32(offset: Any, value: Any, isLittleEndian?: Any): void {
    writeValue(this.$window, "Uint32Array", offset, value, isLittleEndian);
  }

  getFloat32(offset: Any, isLittleEndian?: Any): number {
    return readValue(this.$window, "Float32Array", offset, isLittleEndian);
  }

  setFloat32(offset: Any, value: Any, isLittleEndian?: Any): void {
    writeValue(this.$window, "Float32Array", offset, value, isLittleEndian);
  }

  getFloat64(offset: Any, isLittleEndian?: Any): number {
    return readValue(this.$window, "Float64Array", offset, isLittleEndian);
  }

  setFloat64(offset: Any, value: Any, isLittleEndian?: Any): void {
    writeValue(this.$window, "Float64Array", offset, value, isLittleEndian);
  }

  getBigInt64(offset: Any, isLittleEndian?: Any): bigint {
    return readValue(this.$window, "BigInt64Array", offset, isLittleEndian);
  }

  setBigInt64(offset: Any, value: Any, isLittleEndian?: Any): void {
    writeValue(this.$window, "BigInt64Array", offset, value, isLittleEndian);
  }

  getBigUint64(offset: Any, isLittleEndian?: Any): bigint {
    return readValue(this.$window, "BigUint64Array", offset, isLittleEndian);
  }

  setBigUint64(offset: Any, value: Any, isLittleEndian?: Any): void {
    writeValue(this.$window, "BigUint64Array", offset, value, isLittleEndian);
  }
}
