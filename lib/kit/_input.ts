import type { int } from "../host/numbers.ts";
import { decodeText, readInput } from "../host/process.ts";
import { encodeText, lastCharacterStart, MAX_BYTES_PER_UNIT } from "./_utf8.ts";

const BUFFER_BYTES = 65536;
/** In bytes. No longer token is waited for whole in the window. */
export const LONG_TOKEN: number = BUFFER_BYTES / 2;
const LINE_FEED = 10;
const SPACE = 32;
/** A byte-order mark in a string: the character, or its bytes as one character each. */
const MARKS = ["\ufeff", "\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"];

/**
 * A window on stdin, as UTF-8 without a byte-order mark. The unread bytes run from `position` up to `end`. They hold no
 * zero, and a zero follows them, so that a scan needs no test of its own for the end. A byte is read with `| 0`, so
 * that the C++ makes no guess that it is there, and both halves of a program can share one reader.
 */
export class Input {
  bytes: Uint8Array = new Uint8Array(BUFFER_BYTES + 1);
  position: int = 0;
  end: int = 0;
  /** False once stdin has ended. */
  open = true;
  /** The line of `position`, counted from 1. */
  line = 1;
  private started = false;

  /** Takes `text` as the whole input, in place of stdin. */
  load(text: string): void {
    for (const mark of MARKS) if (text.startsWith(mark)) text = text.slice(mark.length);
    this.bytes = new Uint8Array(MAX_BYTES_PER_UNIT * text.length + 1);
    this.accept(encodeText(text, this.bytes, 0));
    this.open = false;
  }

  /** Waits for more, or for the end. The unread bytes move to the start of `bytes`, and must not fill it. */
  fill(): void {
    const bytes = this.bytes;
    bytes.copyWithin(0, this.position, this.end);
    this.end -= this.position;
    this.position = 0;
    this.readMore();
    if (this.started) return;
    // A pipe may deliver the three bytes of a mark apart.
    while (this.open && this.end < 3 && bytes[0] === 0xef) this.readMore();
    this.started = true;
    if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) this.position = 3;
  }

  /** Moves to the next token, and says whether there is one. */
  skipBlanks(): boolean {
    while (true) {
      const bytes = this.bytes;
      let at = this.position;
      for (let byte = bytes[at] | 0; byte <= SPACE && byte !== 0; byte = bytes[++at] | 0) {
        if (byte === LINE_FEED) this.line++;
      }
      this.position = at;
      if (at < this.end) return true;
      if (!this.open) return false;
      this.fill();
    }
  }

  /** The byte `offset` places ahead, waiting for it if need be; 0 past the end of the input. */
  peek(offset: number): number {
    while (this.position + offset >= this.end) {
      if (!this.open) return 0;
      if (offset > this.bytes.length >> 1) {
        const larger = new Uint8Array(2 * this.bytes.length);
        larger.set(this.bytes);
        this.bytes = larger;
      }
      this.fill();
    }
    return this.bytes[this.position + offset] | 0;
  }

  /** The next token, or the start of a long one, which is left unread. */
  excerpt(): string {
    while (this.stopOf(false) === this.end && this.open && this.end - this.position < LONG_TOKEN) this.fill();
    return decodeText(this.bytes, this.position, this.stopOf(false));
  }

  /** The text up to the next blank, or with `wholeLine` the next line feed, which is left unread. */
  take(wholeLine: boolean): string {
    let stop = this.stopOf(wholeLine);
    if (stop < this.end || !this.open) return this.takeUpTo(stop);
    // A long text is decoded a window at a time, so that the window need not grow. A character may be cut in two.
    const pieces: string[] = [];
    while (stop === this.end && this.open) {
      pieces.push(this.takeUpTo(lastCharacterStart(this.bytes, this.position, stop)));
      this.fill();
      stop = this.stopOf(wholeLine);
    }
    pieces.push(this.takeUpTo(stop));
    return pieces.join("");
  }

  /** The one place that touches stdin, so that a test can stand in for it. */
  read(buffer: Uint8Array): number {
    return readInput(buffer);
  }

  private readMore(): void {
    const count = this.read(this.bytes.subarray(this.end, this.bytes.length - 1));
    this.open = count > 0;
    this.accept(this.end + count);
  }

  private stopOf(wholeLine: boolean): number {
    const bytes = this.bytes;
    let at = this.position;
    if (wholeLine) {
      while (bytes[at] !== LINE_FEED && bytes[at] !== 0) at++;
    } else {
      while (bytes[at] > SPACE) at++;
    }
    return at;
  }

  private takeUpTo(stop: number): string {
    const text = decodeText(this.bytes, this.position, stop);
    this.position = stop;
    return text;
  }

  /** Takes in the bytes up to `end`, without the zeros and the mark that turn ASCII into UTF-16. */
  private accept(end: number): void {
    const bytes = this.bytes;
    bytes[end] = 0;
    // UTF-8 has no byte from 0xfe up.
    if (bytes.indexOf(0, this.end) === end && bytes[this.end] < 0xfe) {
      this.end = end;
      return;
    }
    for (let at = this.end; at < end; at++) {
      const byte = bytes[at] | 0;
      if (byte !== 0 && byte < 0xfe) bytes[this.end++] = byte;
    }
    bytes[this.end] = 0;
  }
}
