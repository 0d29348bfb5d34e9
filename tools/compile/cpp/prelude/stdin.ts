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
  declare $data?: Listeners;
  declare $readable?: Listeners;
  declare $end?: Listeners;
  /** Takes the input that has arrived, and calls `$finish` at the end. */
  declare $consume?: () => void;
  declare $isText?: boolean;
  declare $isReadByLines?: boolean;
  /** What `read` has to give, and whether more will come. */
  declare $unread: Any;
  declare $isDrained?: boolean;

  $listeners(event: string): Listeners | undefined {
    if (event === "data") return this.$data ??= new Listeners();
    if (event === "readable") return this.$readable ??= new Listeners();
    return event === "end" || event === "close" ? this.$end ??= new Listeners() : undefined;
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
    setInputReader(consume);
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
    this.resume();
  }

  $finish(): void {
    const listeners = this.$end;
    this.pause();
    if (listeners === undefined) return;
    this.$end = undefined;
    listeners.$emit(this);
  }
}

export const stdin: ReadStream = new ReadStream();

function consume(): void {
  const consumer = stdin.$consume;
  if (consumer !== undefined) consumer();
  else if (native.readLine() === "") stdin.$finish();
}

/** A program that calls `setEncoding` anywhere gets text, so that its chunks have one type. */
function readChunk(): Any {
  return native.isConstant(typeof stdin.$isText, "undefined") ? bufferOf(native.readBytes(false)) : native.readText();
}

function sendData(): void {
  const chunk = readChunk();
  if (chunk.length > 0) stdin.$data?.$emit(stdin, chunk);
  else stdin.$finish();
}

function sendReadable(): void {
  const chunk = readChunk();
  const old = stdin.$unread ?? chunk.slice(0, 0);
  stdin.$unread = typeof chunk === "string" ? old + chunk : chunk.constructor.concat([old, chunk]);
  stdin.$isDrained = chunk.length === 0;
  stdin.$readable?.$emit(stdin);
  if (chunk.length === 0) stdin.$finish();
}
