/**
 * Events with fixed names, for standard input and `readline`. Unlike an EventEmitter, it keeps the listeners of each
 * event apart, so that an event becomes a direct call.
 */
import type { Any, Native } from "./native.ts";
import { pending, type Promise } from "./promise.ts";

declare const native: Native;

/** The listeners of one event. */
export class Listeners {
  $all: Any[] = [];
  declare $once?: Any[];

  $add(listener: Any): void {
    native.push(this.$all, listener);
  }

  $addOnce(listener: Any): void {
    native.push(this.$once ??= [], listener);
  }

  /** It makes new arrays, since an event may be going through the old one. */
  $remove(listener: Any): void {
    const index = this.$all.lastIndexOf(listener);
    this.$all = this.$all.filter((_, i) => i !== index);
    if (this.$once !== undefined) this.$once = this.$once.filter((other) => other !== listener);
  }

  $emit(source: Any, ...values: Any[]): void {
    const all = this.$all;
    // That is so if the program never listens.
    if (native.isConstant(typeof all[0], "undefined")) return;
    for (let i = 0, count = all.length; i < count; i++) {
      const listener = native.item(all, i);
      if (this.$once?.includes(listener)) this.$remove(listener);
      native.apply(listener, source, values);
    }
  }
}

export abstract class Emitter {
  /** The listeners of an event, if it can ever happen. */
  abstract $listeners(event: string): Listeners | undefined;

  on(event: string, listener: Any): this {
    this.$listeners(event)?.$add(listener);
    return this;
  }

  addListener(event: string, listener: Any): this {
    return this.on(event, listener);
  }

  once(event: string, listener: Any): this {
    this.$listeners(event)?.$addOnce(listener);
    return this.on(event, listener);
  }

  off(event: string, listener: Any): this {
    this.$listeners(event)?.$remove(listener);
    return this;
  }

  removeListener(event: string, listener: Any): this {
    return this.off(event, listener);
  }

  removeAllListeners(event: string): this {
    if (event === undefined) native.refuse("`removeAllListeners` needs the name of the event");
    const listeners = this.$listeners(event);
    if (listeners !== undefined) listeners.$all = [];
    return this;
  }

  setMaxListeners(): this {
    return this;
  }
}

/** An async iterator over the values of events. */
export class EventIterator {
  $values: Any[] = [];
  $waiting: Promise[] = [];
  $hasEnded = false;
  $stop: () => void;

  constructor(stop: () => void) {
    this.$stop = stop;
  }

  $push(value: Any): void {
    native.push(this.$values, value);
    this.$answer();
  }

  $end(): void {
    this.$hasEnded = true;
    this.$answer();
  }

  $answer(): void {
    while (this.$waiting.length > 0 && (this.$values.length > 0 || this.$hasEnded)) {
      const done = this.$values.length === 0;
      native.present(this.$waiting.shift()).$fulfil({ value: this.$values.shift(), done });
    }
  }

  next(): Promise {
    const promise = pending();
    native.push(this.$waiting, promise);
    this.$answer();
    return promise;
  }

  return(): Promise {
    this.$stop();
    native.truncate(this.$values, 0);
    this.$end();
    return this.next();
  }

  [Symbol.asyncIterator](): this {
    return this;
  }
}
