/** Standard input as the web's streams and bodies offer it. */
import { ArrayBuffer } from "./array_buffer.ts";
import { withoutMark } from "./encoding.ts";
import type { Any, Native } from "./native.ts";
import { soon } from "./promise.ts";

declare const native: Native;

function readChunk(): IteratorResult<Any> {
  const bytes = native.readBytes(false);
  return bytes.length > 0 ? { value: bytes, done: false } : { value: native.missing(), done: true };
}

/** A ReadableStream of standard input. */
export const readable = {
  fd: 0,
  getReader: (): Any => ({ read: () => soon(readChunk), releaseLock(): void {} }),
  [Symbol.asyncIterator]: (): Any => ({ next: () => soon(readChunk) }),
};

/** All of standard input, which is the only body that there can be. */
export class Response {
  readonly fd = 0;

  constructor(body: Any) {
    if (body?.fd !== 0) native.refuse("a `Response` is made of something other than standard input");
  }

  text(): Any {
    return soon(() => withoutMark(native.readAll()));
  }

  json(): Any {
    return soon(() => JSON.parse(withoutMark(native.readAll())));
  }

  bytes(): Any {
    return soon(() => native.readBytes(true));
  }

  arrayBuffer(): Any {
    return soon(() => new ArrayBuffer(0, undefined, native.readBytes(true).slice()));
  }

  stream(): Any {
    return readable;
  }
}
