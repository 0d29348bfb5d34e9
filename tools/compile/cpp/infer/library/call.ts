/** A call of something in JavaScript's library. */
import { mayWrite, Use } from "../../syntax/tree.ts";
import { callback, type Result } from "../callbacks.ts";
import { type Argument, expandSpreads, isWritten, valueOf } from "../calls.ts";
import { byKind, toBoolean, toInteger, toNumber, toText } from "../conversions.ts";
import type { Frame } from "../frame.ts";
import { constant, type Term } from "../terms.ts";
import { atomOf, BOOLEAN, only, type Type, UNDEFINED } from "../types.ts";

/** Functions or methods by name. Each gives the term of a call, and infers the arguments in their order. */
export type Library = Record<string, (call: Call) => Term>;

/** The entry of a table, never one that every object inherits. */
export function entryOf<T>(table: Record<string, T>, name: string): T | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}

/** The same entry under several names. */
export function named<T>(names: string, make: (name: string) => T): Record<string, T> {
  return Object.fromEntries(names.split(" ").map((name) => [name, make(name)]));
}

/** One call. For a method, `self` is of one kind. */
export class Call {
  readonly given: Argument[];
  private readonly taken = new Set<number>();

  constructor(readonly frame: Frame, readonly self: Term, given: Argument[], readonly use: Use) {
    this.given = expandSpreads(frame, given);
  }

  /** Applies an entry of the library, and makes sure that it has dropped no argument that does something. */
  run(entry: (call: Call) => Term): Term {
    const term = entry(this);
    const acts = (item: Argument): boolean => isWritten(item) && (item.kind === "function" || mayWrite(item));
    if (this.given.some((item, i) => !this.taken.has(i) && acts(item))) {
      this.frame.refuse("a call has an argument too many, such as a callback or a `this`; remove it");
    }
    return term;
  }

  has(i: number): boolean {
    const item = this.given[i];
    if (!item) return false;
    const type = "type" in item
      ? item.type
      : item.kind === "variable" && !item.variable.fixed && this.frame.infer(item, Use.Spare).type;
    return type ? !only(type, "undefined") : item.kind !== "constant" || item.value !== undefined;
  }

  take(i: number): Argument {
    this.taken.add(i);
    return this.given[i] ?? { kind: "constant", value: undefined, type: UNDEFINED };
  }

  /** The arguments from `i` on. */
  rest(i = 0): Argument[] {
    return this.given.slice(i).map((_, k) => this.take(i + k));
  }

  value(i: number, use: Use = Use.Strict): Term {
    return valueOf(this.frame, this.take(i), use);
  }

  number(i: number): Term {
    return toNumber(this.frame, this.value(i));
  }

  text(i: number, use: Use = Use.Strict): Term {
    return toText(this.frame, this.value(i, use));
  }

  /** A text that has a default. */
  textOr(i: number, fallback: string): Term {
    if (!this.has(i)) return constant(fallback);
    const value = this.value(i, Use.Tested);
    return byKind(
      this.frame,
      value,
      (given, { kind }) => kind === "undefined" ? constant(fallback) : toText(this.frame, given),
    );
  }

  /** Up to `count` counts or positions, from argument `i` on. Those at the end may be left out. */
  integers(i: number, count: number): Term[] {
    const values = this.given.slice(i, i + count).map((_, k) => this.value(i + k, Use.Strict));
    while (values.length && only(values.at(-1)!.type, "undefined")) values.pop();
    // An end that is undefined is the very end, and a start the very start.
    return values.map((value, k) => {
      if (!atomOf(value.type, "undefined") || count !== 2) return toInteger(this.frame, value);
      return byKind(
        this.frame,
        value,
        (given, { kind }) => kind === "undefined" ? constant(k ? 2 ** 40 : 0) : toInteger(this.frame, given),
      );
    });
  }

  callback(i: number, types: Type[], result: Result = { type: () => UNDEFINED }): Term {
    return callback(this.frame, this.take(i), types, result);
  }

  predicate(i: number, types: Type[]): Term {
    return this.callback(i, types, { deliver: toBoolean, type: () => BOOLEAN, use: Use.Condition });
  }
}
