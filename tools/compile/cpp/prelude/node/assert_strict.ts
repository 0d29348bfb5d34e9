/** `node:assert/strict`. */
export {
  AssertionError,
  deepStrictEqual,
  deepStrictEqual as deepEqual,
  fail,
  match,
  notDeepStrictEqual,
  notDeepStrictEqual as notDeepEqual,
  notStrictEqual,
  notStrictEqual as notEqual,
  ok,
  strict as default,
  strictEqual,
  strictEqual as equal,
  throws,
} from "./assert.ts";
