/** `node:events`. */
import { checkFunction } from "../conversions.ts";
import { EventIterator } from "../emitter.ts";
import type { Any, Native } from "../native.ts";
import { pending } from "../promise.ts";

declare const native: Native;

interface Registration {
  $listener: Any;
  $isOnce: boolean;
}

/** The promise of the arguments of the next such event. */
export function once(emitter: Any, event: Any): Any {
  const promise = pending();
  emitter.once(event, (...values: Any[]) => promise.$fulfil(values));
  return promise;
}

/** An async iterator over the arguments of each such event. */
export function on(emitter: Any, event: Any): Any {
  const listener = (...values: Any[]) => events.$push(values);
  const events: EventIterator = new EventIterator(() => emitter.off(event, listener));
  emitter.on(event, listener);
  return events;
}

export class EventEmitter {
  static readonly EventEmitter = EventEmitter;
  static readonly once = once;
  static readonly on = on;
  static defaultMaxListeners = 10;

  /** Made on first use, since an old-style subclass may not call the constructor. An array is never changed. */
  declare $events?: Map<Any, Registration[]>;

  static $call(): void {}

  $registered(event: Any): Registration[] {
    return this.$events?.get(event) ?? [];
  }

  $replace(event: Any, registered: Registration[]): this {
    const events = this.$events ??= new Map();
    if (registered.length > 0) events.set(event, registered);
    else events.delete(event);
    return this;
  }

  $add(event: Any, $listener: Any, $isOnce: boolean, isFirst: boolean): this {
    checkFunction($listener);
    const old = this.$registered(event);
    return this.$replace(event, old.toSpliced(isFirst ? 0 : old.length, 0, { $listener, $isOnce }));
  }

  on(event: Any, listener: Any): this {
    return this.$add(event, listener, false, false);
  }

  addListener(event: Any, listener: Any): this {
    return this.on(event, listener);
  }

  once(event: Any, listener: Any): this {
    return this.$add(event, listener, true, false);
  }

  prependListener(event: Any, listener: Any): this {
    return this.$add(event, listener, false, true);
  }

  prependOnceListener(event: Any, listener: Any): this {
    return this.$add(event, listener, true, true);
  }

  off(event: Any, listener: Any): this {
    const old = this.$registered(event);
    const index = old.findLastIndex((other) => other.$listener === listener);
    return index < 0 ? this : this.$replace(event, old.toSpliced(index, 1));
  }

  removeListener(event: Any, listener: Any): this {
    return this.off(event, listener);
  }

  removeAllListeners(event?: Any): this {
    if (event === undefined) this.$events?.clear();
    else this.$events?.delete(event);
    return this;
  }

  emit(event: Any, ...values: Any[]): boolean {
    const registered = this.$registered(event);
    if (event === "error" && registered.length === 0) {
      throw values[0] instanceof Error ? values[0] : new Error("Unhandled error.");
    }
    for (const entry of registered) {
      if (entry.$isOnce) this.$replace(event, this.$registered(event).filter((other) => other !== entry));
      native.apply(entry.$listener, this, values);
    }
    return registered.length > 0;
  }

  listeners(event: Any): Any[] {
    return this.$registered(event).map((entry) => entry.$listener);
  }

  listenerCount(event: Any): number {
    return this.$registered(event).length;
  }

  eventNames(): Any[] {
    return this.$events === undefined ? [] : [...this.$events.keys()];
  }

  setMaxListeners(): this {
    return this;
  }
}

export default EventEmitter;
