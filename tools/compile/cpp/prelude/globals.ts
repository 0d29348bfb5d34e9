/** Global classes that are written in TypeScript, and compiled with the program that uses them. */
import { later, runEvent, runTask } from "./events.ts";
import type { Native } from "./native.ts";

declare const native: Native;

export class Error {
  name: string = "Error";
  message: string;
  constructor(message: unknown = "") {
    this.message = `${message}`;
  }
  get stack(): string {
    return this.toString();
  }
  toString(): string {
    return this.message ? `${this.name}: ${this.message}` : this.name;
  }
}

export class RangeError extends Error {
  override name: string = "RangeError";
}

export class TypeError extends Error {
  override name: string = "TypeError";
}

export class SyntaxError extends Error {
  override name: string = "SyntaxError";
}

export class Date {
  private readonly time: number;
  constructor(...parts: unknown[]) {
    const given = parts.length > 1 ? null : parts[0] ?? native.now();
    this.time = typeof given === "number"
      ? Math.trunc(given)
      : native.stop("a Date can only be made of milliseconds; count the days yourself");
  }
  static now(): number {
    return native.now();
  }
  getTime(): number {
    return this.time;
  }
  valueOf(): number {
    return this.time;
  }
}

/** As much of a promise as reading the input needs. A rejection ends the program. */
export class Promise<T> {
  private isResolved: boolean = false;
  /** Its value, once it has one. */
  private readonly values: T[] = [];
  private readonly listeners: (() => void)[] = [];
  constructor(start?: (resolve: (value: T) => void, reject: (reason: unknown) => void) => void) {
    start?.((value) => this.resolve(value), (reason) => native.stop(`Uncaught ${reason}`));
  }
  static resolve<T>(value: T | Promise<T>): Promise<T> {
    return value instanceof Promise ? value : new Promise<T>((resolve) => resolve(value));
  }
  resolve(value: T | Promise<T>): void {
    if (this.isResolved) return;
    this.isResolved = true;
    if (value instanceof Promise) later(() => value.listen(() => this.fulfil(value.values[0])));
    else this.fulfil(value);
  }
  /** `await`. The callbacks that are due before the code after it run first. */
  wait(): T {
    let isDue = false;
    this.listen(() => isDue = true);
    while (!isDue) if (!runTask() && !runEvent() && !this.values.length && !runTask()) Deno.exit(0);
    return this.values[0];
  }
  then<U>(next?: (value: T) => U): Promise<U | T> {
    native.useCallbacks();
    const promise = new Promise<U | T>();
    this.listen(() => promise.resolve(next ? next(this.values[0]) : this.values[0]));
    return promise;
  }
  catch(_handler: unknown): Promise<T> {
    return this.then();
  }
  finally(last: () => void): Promise<T> {
    return this.then((value) => Promise.resolve(last()).then(() => value)) as Promise<T>;
  }
  private fulfil(value: T): void {
    this.values.push(value);
    for (const listener of this.listeners) later(listener);
  }
  private listen(listener: () => void): void {
    if (this.values.length > 0) later(listener);
    else this.listeners.push(listener);
  }
}
