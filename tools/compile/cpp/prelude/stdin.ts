/** `process.stdin`. It passes on what has arrived, and never waits for more. */
import { bufferOf } from "./buffer.ts";
import { Emitter, EventIterator, Listeners } from "./emitter.ts";
import { checkUtf8 } from "./encoding.ts";
import { loop } from "./events.ts";
import type { Any, Native } from "./native.ts";

declare const native: Native;

class ReadStream extends Emitter {
  readonly fd = 0;
  readonly isTTY = undefined;
  $data = new Listeners();
  $readable = new Listeners();
  $end = new Listeners();
  $hasEnded = false;
  /** Takes the input that has arrived, and says whether there may be more. */
  declare $consume?: () => boolean;
  declare $isText?: boolean;
  declare $isReadByLines?: boolean;
  /** What `read` has to give. */
  declare $unread: Any;

  $listeners(event: string): Listeners | undefined {
    if (event === "data") return this.$data;
    if (event === "readable") return this.$readable;
    return event === "end" || event === "close" ? this.$end : undefined;
  }

  override on(event: string, listener: Any): this {
    if (event === "data" || event === "readable") {
      if (this.$isReadByLines) native.refuse("standard input is read by both `readline` and a listener; keep one");
      this.$flow(event === "data" ? () => this.$sendData() : () => this.$sendReadable());
    }
    return super.on(event, listener);
  }

  setEncoding(encoding: Any): this {
    checkUtf8(encoding);
    this.$isText = true;
    return this;
  }

  resume(): this {
    native.useEvents();
    if (!this.$hasEnded) loop.$readInput = () => this.$pump();
    return this;
  }

  pause(): this {
    loop.$readInput = undefined;
    return this;
  }

  destroy(): this {
    this.$hasEnded = true;
    return this.pause();
  }

  unref(): this {
    return this.pause();
  }

  read(size?: Any): Any {
    const unread = this.$unread;
    if (unread === undefined || unread.length === 0) return null;
    if (size !== undefined && size > unread.length && !this.$hasEnded) return null;
    this.$unread = unread.slice(size ?? unread.length);
    return unread.slice(0, size);
  }

  [Symbol.asyncIterator](): EventIterator {
    const chunks = new EventIterator(() => this.destroy());
    this.on("data", (chunk: Any) => chunks.$push(chunk)).on("end", () => chunks.$end());
    return chunks;
  }

  $flow(consume: () => boolean): void {
    this.$consume = consume;
    this.resume();
  }

  $pump(): void {
    if (this.$consume === undefined ? native.readLine() !== "" : this.$consume()) return;
    this.destroy().$end.$emit(this);
  }

  /** A program that calls `setEncoding` anywhere gets text, so that its chunks have one type. */
  $readChunk(): Any {
    return native.isConstant(typeof this.$isText, "undefined") ? bufferOf(native.readBytes(false)) : native.readText();
  }

  $sendData(): boolean {
    const chunk = this.$readChunk();
    if (chunk.length > 0) this.$data.$emit(this, chunk);
    return chunk.length > 0;
  }

  $sendReadable(): boolean {
    const chunk = this.$readChunk();
    const old = this.$unread ?? chunk.slice(0, 0);
    this.$unread = typeof chunk === "string" ? old + chunk : chunk.constructor.concat([old, chunk]);
    this.$hasEnded = chunk.length === 0;
    this.$readable.$emit(this);
    return chunk.length > 0;
  }
}

export const stdin: ReadStream = new ReadStream();
