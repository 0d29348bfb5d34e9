/** Global classes that are written in TypeScript, and compiled with the program that uses them. */
import { later, runEvent } from "./events.ts";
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
  constructor(date?: unknown) {
    if (date !== undefined) native.stop("a Date can only be the present; count the days yourself");
    this.time = native.now();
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
  private settled: boolean = false;
  private readonly values: T[] = [];
  constructor(start?: (resolve: (value: T) => void, reject: (reason: unknown) => void) => void) {
    start?.((value) => this.resolve(value), (reason) => native.stop(`Uncaught ${reason}`));
  }
  static resolve<T>(value: T): Promise<T> {
    const promise = new Promise<T>();
    promise.resolve(value);
    return promise;
  }
  resolve(value: T): void {
    this.settled = true;
    this.values.push(value);
  }
  wait(): T {
    while (!this.settled) if (!runEvent() && !this.settled) Deno.exit(0);
    return this.values[0];
  }
  then<U>(next: (value: T) => U): Promise<U> {
    const promise = new Promise<U>();
    later(() => promise.resolve(next(this.wait())));
    return promise;
  }
  catch(_handler: unknown): Promise<T> {
    return this;
  }
  finally(last: () => void): Promise<void> {
    return this.then(() => last());
  }
}
