/** The global names. A file is read only when the program reaches one of its exports. */
export { Array } from "./array.ts";
export { ArrayBuffer, SharedArrayBuffer } from "./array_buffer.ts";
export { atob, btoa } from "./base64.ts";
export { BigInt } from "./bigint.ts";
export { Boolean } from "./boolean.ts";
export { Buffer } from "./buffer.ts";
export { Bun } from "./bun.ts";
export { structuredClone } from "./clone.ts";
export { console } from "./console.ts";
export { DataView } from "./data_view.ts";
export { Date } from "./date.ts";
export { Deno, prompt } from "./deno.ts";
export { TextDecoder, TextEncoder } from "./encoding.ts";
export {
  AggregateError,
  DOMException,
  Error,
  EvalError,
  RangeError,
  ReferenceError,
  SyntaxError,
  TypeError,
  URIError,
} from "./errors.ts";
export { Function } from "./function.ts";
export { Iterator } from "./iterator.ts";
export { queueMicrotask } from "./jobs.ts";
export { JSON } from "./json.ts";
export { Map } from "./map.ts";
export { Math } from "./math.ts";
export { performance } from "./node/perf_hooks.ts";
export { isFinite, isNaN, Number, parseFloat, parseInt } from "./number.ts";
export { Object } from "./object.ts";
export { process } from "./process.ts";
export { Promise } from "./promise.ts";
export { Reflect } from "./reflect.ts";
export { RegExp } from "./regexp.ts";
export { __dirname, __filename, global, global as globalThis, global as self } from "./script.ts";
export { Set } from "./set.ts";
export { print, printErr, readline, write } from "./shell.ts";
export { Response } from "./streams.ts";
export { String } from "./string.ts";
export { Symbol } from "./symbol.ts";
export { clearImmediate, clearInterval, clearTimeout, setImmediate, setInterval, setTimeout } from "./timers.ts";
export {
  BigInt64Array,
  BigUint64Array,
  Float32Array,
  Float64Array,
  Int16Array,
  Int32Array,
  Int8Array,
  Uint16Array,
  Uint32Array,
  Uint8Array,
  Uint8ClampedArray,
} from "./typed_classes.ts";
export { decodeURI, decodeURIComponent, encodeURI, encodeURIComponent } from "./uri.ts";
export { WeakMap, WeakRef, WeakSet } from "./weak.ts";
