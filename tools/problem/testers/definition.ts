import { dirname } from "@std/path";
import { unknownName, UsageError } from "../../base/errors.ts";
import { shown } from "../../base/places.ts";
import { demand } from "../demand.ts";

/** The keys of a `problem.json`. Each getter gives `undefined` for an absent key, and refuses a bad value. */
export class Definition {
  readonly folder: string;

  constructor(readonly file: string, readonly values: Record<string, unknown>) {
    this.folder = dirname(file);
  }

  /** The value of `key`, which `accepts` must pass. */
  get<T>(key: string, expected: string, accepts: (value: unknown) => boolean): T | undefined {
    const value = this.values[key];
    if (value !== undefined) demand(this.file, key, value, accepts(value), expected);
    return value as T | undefined;
  }

  number(key: string, low: number, high: number): number | undefined {
    const within = (value: unknown): boolean => typeof value === "number" && value >= low && value <= high;
    return this.get(key, `a number from ${low} to ${high}`, within);
  }

  choice<Choice extends string>(key: string, choices: readonly Choice[]): Choice | undefined {
    const value = this.get<Choice>(key, choices.join(" or "), (value) => typeof value === "string");
    if (value === undefined || choices.includes(value)) return value;
    throw new UsageError(`${shown(this.file)}: ${unknownName(key, value, choices).message}`);
  }

  /** The error for a key that had to be there. */
  missing(key: string, expected: string): UsageError {
    return new UsageError(`${shown(this.file)}: ${key} is missing, expected ${expected}`);
  }
}
