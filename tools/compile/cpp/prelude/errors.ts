/** `Error` and its subclasses. What JavaScript keeps in unlisted properties is kept in slots, which cost less. */
import { type Any, Failure, type Native } from "./native.ts";
import { defineField } from "./properties.ts";

declare const native: Native;

export class Error {
  static stackTraceLimit = 10;

  declare $message?: Any;
  declare $stack?: Any;

  constructor(message?: Any, options?: Any) {
    if (message !== undefined) this.$message = `${message}`;
    // A subclass's prototype may hide the accessor.
    if (message !== undefined && native.withPrototype(this, hidesMessage)) {
      defineField(this, "message", this.$message, true, false, true);
    }
    if (native.isObject(options) && "cause" in options) defineField(this, "cause", options.cause, true, false, true);
  }

  static $call(message?: Any, options?: Any): Error {
    return new this(message, options);
  }

  static isError(value: Any): boolean {
    return native.isObject(value) && value.$errorName !== undefined;
  }

  /** A compiled program keeps no trace. */
  static captureStackTrace(): void {}

  $errorName(): string {
    return "Error";
  }

  get name(): string {
    return this.$errorName();
  }

  set name(value: Any) {
    native.setOwn(this, "name", value);
  }

  get message(): string {
    return this.$message ?? "";
  }

  set message(value: Any) {
    if (this.$message === undefined) native.setOwn(this, "message", value);
    else this.$message = value;
  }

  get stack(): string {
    return this.$stack ?? headline(this);
  }

  set stack(value: Any) {
    this.$stack = value;
  }

  toString(): string {
    return headline(this);
  }
}

function hidesMessage(prototype: Any): boolean {
  if (prototype === null || prototype === Error.prototype) return false;
  return native.hasOwn(prototype, "message") || native.withPrototype(prototype, hidesMessage);
}

function headline(error: Any): string {
  const name = error.name === undefined ? "Error" : `${error.name}`;
  const message = error.message === undefined ? "" : `${error.message}`;
  return name === "" || message === "" ? name + message : `${name}: ${message}`;
}

export class TypeError extends Error {
  override $errorName(): string {
    return "TypeError";
  }
}

export class RangeError extends Error {
  override $errorName(): string {
    return "RangeError";
  }
}

export class SyntaxError extends Error {
  override $errorName(): string {
    return "SyntaxError";
  }
}

export class ReferenceError extends Error {
  override $errorName(): string {
    return "ReferenceError";
  }
}

export class EvalError extends Error {
  override $errorName(): string {
    return "EvalError";
  }
}

export class URIError extends Error {
  override $errorName(): string {
    return "URIError";
  }
}

export class AggregateError extends Error {
  constructor(errors: Any, message?: Any, options?: Any) {
    super(message, options);
    defineField(this, "errors", [...errors], true, false, true);
  }

  override $errorName(): string {
    return "AggregateError";
  }
}

export class DOMException extends Error {
  $name: string;

  constructor(message?: Any, name: Any = "Error") {
    super(message);
    this.$name = `${name}`;
  }

  override $errorName(): string {
    return this.$name;
  }
}

/** The error that the runtime has just thrown, as an object. */
export function caughtFailure(): Error {
  const kind = native.failureKind();
  const message = native.failureMessage();
  if (kind === Failure.TypeError) return new TypeError(message);
  if (kind === Failure.RangeError) return new RangeError(message);
  if (kind === Failure.SyntaxError) return new SyntaxError(message);
  return kind === Failure.ReferenceError ? new ReferenceError(message) : new Error(message);
}
