/** `process.stdin`. It passes on what has arrived, and never waits for more. */
import { bufferOf } from "./buffer.ts";
import { Emitter, EventIterator, Listeners } from "./emitter.ts";
import { checkUtf8 } from "./encoding.ts";
import { setInputReader } from "./events.ts";
import type { Any, Native } from "./native.ts";

declare const native: Native;

/** A slot that is only declared costs nothing until the program calls a method that sets it. */
class ReadStream extends Emitter {
  readonly fd = 0;
  readonly isTTY = undefined;
  $data = new Listeners();
  $readable = new Listeners();
  $end = new Listeners();
  /** Takes the input that has arrived, and calls `$finish` at the end. */
  declare $consume?: () => void;
  declare $isText?: boolean;
  declare $isReadByLines?: boolean;
  /** What `read` has to give, and whether more will come. */
  declare $unread: Any;
  declare $isDrained?: boolean;

  $listeners(event: string): Listeners | undefined {
    if (event === "data") return this.$data;
    if (event === "readable") return this.$readable;
    return event === "end" || event === "close" ? this.$end : undefined;
  }

  override on(event: string, listener: Any): this {
    if (event === "data" || event === "readable") {
      if (this.$isReadByLines) native.refuse("standard input is read by both `readline` and a listener; keep one");
      stdin.$flow(event === "data" ? sendData : sendReadable);
    }
    return super.on(event, listener);
  }

  setEncoding(encoding: Any): this {
    checkUtf8(encoding);
    this.$isText = true;
    return this;
  }

  resume(): this {
    setInputReader(this.$consume ?? skipLine);
    return this;
  }

  pause(): this {
    setInputReader(undefined);
    return this;
  }

  destroy(): this {
    return this.pause();
  }

  unref(): this {
    return this.pause();
  }

  read(size?: Any): Any {
    const unread = this.$unread;
    if (unread === undefined || unread.length === 0) return null;
    if (size !== undefined && size > unread.length && !this.$isDrained) return null;
    this.$unread = unread.slice(size ?? unread.length);
    return unread.slice(0, size);
  }

  [Symbol.asyncIterator](): EventIterator {
    const chunks = new EventIterator(() => this.destroy());
    this.on("data", (chunk: Any) => chunks.$push(chunk)).on("end", () => chunks.$end());
    return chunks;
  }

  $flow(consumer: () => void): void {
    this.$consume = consumer;
    setInputReader(consumer);
  }

  $finish(): void {
    this.pause();
    this.$end.$emit(this);
    native.truncate(this.$end.$all, 0);
  }
}

export const stdin: ReadStream = new ReadStream();

function skipLine(): void {
  if (native.readLine() === "") stdin.$finish();
}

/** A program that calls `setEncoding` anywhere gets text, so that its chunks have one type. */
function readChunk(): Any {
  return native.isConstant(typeof stdin.$isText, "undefined") ? bufferOf(native.readBytes(false)) : native.readText();
}

function sendData(): void {
  const chunk = readChunk();
  if (chunk.length > 0) stdin.$data.$emit(stdin, chunk);
  else stdin.$finish();
}

function sendReadable(): void {
  const chunk = readChunk();
  const old = stdin.$unread ?? chunk.slice(0, 0);
  stdin.$unread = typeof chunk === "string" ? old + chunk : chunk.constructor.concat([old, chunk]);
  stdin.$isDrained = chunk.length === 0;
  stdin.$readable.$emit(stdin);
  if (chunk.length === 0) stdin.$finish();
}
