/** The interface of `node:readline`. */
import { Emitter, EventIterator, Listeners } from "./emitter.ts";
import { type Any, Failure, type Native } from "./native.ts";
import { pending } from "./promise.ts";
import { stdin } from "./stdin.ts";

declare const native: Native;

export class Interface extends Emitter {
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
    if ((options.input ?? options).$flow === undefined) {
      native.refuse("`readline` reads something other than `process.stdin`");
    }
    if (options.terminal === true) native.refuse("`readline` is told of a terminal; leave `terminal` out");
    this.output = options.output ?? output;
    if (options.prompt !== undefined) this.$prompt = options.prompt;
    this.$open();
  }

  get input(): Any {
    return stdin;
  }

  $open(): void {
    stdin.$isReadByLines = true;
    stdin.$flow(() => this.$sendLines());
  }

  $listeners(event: string): Listeners | undefined {
    return event === "line" ? this.$line : event === "close" ? this.$close : undefined;
  }

  /** As in Node, all the lines that have arrived are passed on at once, even after `close`. */
  $sendLines(): void {
    for (let text; (text = this.$rest || native.readLine()) !== "";) {
      this.$send(this.$firstLine(text));
      if (this.$rest === "" && !native.hasUnread()) return;
    }
    stdin.$finish();
    this.close();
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
    stdin.pause();
    return this;
  }

  resume(): this {
    if (!this.$isClosed) stdin.$flow(native.present(stdin.$consume));
    return this;
  }

  close(): void {
    if (this.$isClosed) return;
    this.$isClosed = true;
    stdin.pause();
    this.$close.$emit(this);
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
