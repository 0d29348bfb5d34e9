/** `node:util/types`. */
import type { Any, Native } from "../native.ts";

declare const native: Native;

function isTypedAs(value: Any, name: string): boolean {
  return native.isTyped(value) && value[Symbol.toStringTag] === name;
}

export const isTypedArray = (value: Any): boolean => native.isTyped(value);
export const isInt8Array = (value: Any): boolean => isTypedAs(value, "Int8Array");
export const isUint8Array = (value: Any): boolean => isTypedAs(value, "Uint8Array");
export const isUint8ClampedArray = (value: Any): boolean => isTypedAs(value, "Uint8ClampedArray");
export const isInt16Array = (value: Any): boolean => isTypedAs(value, "Int16Array");
export const isUint16Array = (value: Any): boolean => isTypedAs(value, "Uint16Array");
export const isInt32Array = (value: Any): boolean => isTypedAs(value, "Int32Array");
export const isUint32Array = (value: Any): boolean => isTypedAs(value, "Uint32Array");
export const isFloat32Array = (value: Any): boolean => isTypedAs(value, "Float32Array");
export const isFloat64Array = (value: Any): boolean => isTypedAs(value, "Float64Array");
export const isBigInt64Array = (value: Any): boolean => isTypedAs(value, "BigInt64Array");
export const isBigUint64Array = (value: Any): boolean => isTypedAs(value, "BigUint64Array");
export const isArrayBuffer = (value: Any): boolean => value?.$bytes !== undefined;
export const isArrayBufferView = (value: Any): boolean => ArrayBuffer.isView(value);
export const isDataView = (value: Any): boolean => value?.$window !== undefined;
export const isBoxedPrimitive = (value: Any): boolean => value?.$primitive !== undefined;
export const isDate = (value: Any): boolean => value?.$time !== undefined;
export const isMap = (value: Any): boolean => value?.$kind?.() === "Map";
export const isSet = (value: Any): boolean => value?.$kind?.() === "Set";
export const isNativeError = (value: Any): boolean => value?.$errorName !== undefined;
export const isPromise = (value: Any): boolean => value?.$reactions !== undefined;
export const isRegExp = (value: Any): boolean => value?.$source !== undefined;
