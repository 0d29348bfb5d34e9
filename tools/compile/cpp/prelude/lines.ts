/** The interface of `node:readline`. */
import { Emitter, EventIterator, Listeners } from "./emitter.ts";
import { type Any, Failure, type Native } from "./native.ts";
import { pending } from "./promise.ts";

declare const native: Native;

export class Interface extends Emitter {
  input: Any;
  output: Any;
  $line = new Listeners();
  $close = new Listeners();
  $isClosed = false;
  /** What has been read beyond a lone carriage return, which also ends a line. */
  $rest = "";
  declare $prompt?: string;
  /** Takes the next line in place of the listeners. */
  declare $answer?: (line: string) => void;

  constructor(options: Any, output?: Any) {
    super();
    const input = options.input ?? options;
    if (input.$flow === undefined) native.refuse("`readline` reads something other than `process.stdin`");
    if (options.terminal === true) native.refuse("`readline` is told of a terminal; leave `terminal` out");
    this.input = input;
    this.output = options.output ?? output;
    if (options.prompt !== undefined) this.$prompt = options.prompt;
    input.$isReadByLines = true;
    input.$flow(() => this.$sendLines());
  }

  $listeners(event: string): Listeners | undefined {
    return event === "line" ? this.$line : event === "close" ? this.$close : undefined;
  }

  /** As in Node, all the lines that have arrived are passed on at once, even after `close`. */
  $sendLines(): boolean {
    do {
      const text = this.$rest || native.readLine();
      if (text === "") {
        this.close();
        return false;
      }
      this.$send(this.$firstLine(text));
    } while (this.$rest !== "" || native.hasUnread());
    return true;
  }

  $firstLine(text: string): string {
    const end = native.indexOf(text, "\r", 0);
    this.$rest = end < 0 ? "" : native.part(text, end + (native.hasAt(text, "\n", end + 1) ? 2 : 1), text.length);
    return native.part(text, 0, end >= 0 ? end : text.length - (native.hasAt(text, "\n", text.length - 1) ? 1 : 0));
  }

  $send(line: string): void {
    const answer = this.$answer;
    if (answer === undefined) return this.$line.$emit(this, line);
    this.$answer = undefined;
    answer(line);
  }

  /** Without a callback it gives a promise, as in `node:readline/promises`. */
  question(query: Any, callback?: Any): Any {
    if (this.$isClosed) native.fail(Failure.Error, "readline was closed");
    this.output?.write(query);
    this.resume();
    if (typeof callback === "function") return void (this.$answer ??= callback);
    const promise = pending();
    this.$answer ??= (line) => promise.$fulfil(line);
    return promise;
  }

  setPrompt(prompt: string): void {
    this.$prompt = prompt;
  }

  prompt(): void {
    this.output?.write(this.$prompt ?? "> ");
    this.resume();
  }

  pause(): this {
    this.input.pause();
    return this;
  }

  resume(): this {
    if (!this.$isClosed) this.input.resume();
    return this;
  }

  close(): void {
    if (this.$isClosed) return;
    this.$isClosed = true;
    this.pause().$close.$emit(this);
  }

  [Symbol.asyncIterator](): EventIterator {
    const lines = new EventIterator(() => this.close());
    this.on("line", (line: string) => lines.$push(line)).on("close", () => lines.$end());
    return lines;
  }
}

export function createInterface(options: Any, output?: Any): Interface {
  return new Interface(options, output);
}
