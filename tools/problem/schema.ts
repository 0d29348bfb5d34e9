/**
 * Checking a `problem.ts` or a `problem.json` with valibot. The message of each schema says what is allowed, as it reads
 * after the word "expected".
 *
 * @module
 */
import * as v from "valibot";
import { unknownName, UsageError } from "../base/errors.ts";
import { shown } from "../base/places.ts";

type Issue = v.BaseIssue<unknown>;

/** Any value that `accepts` passes. */
export function allowed<T>(expected: string, accepts: (value: unknown) => boolean): v.GenericSchema<T> {
  return v.custom<T>(accepts, expected);
}

/** A number from `low` to `high`. */
export function numberFrom(low: number, high: number): v.GenericSchema<number> {
  return allowed(
    `a number from ${low} to ${high}`,
    (value) => typeof value === "number" && low <= value && value <= high,
  );
}

/** One of some words. For another word, the error suggests the nearest. */
export function choice<Word extends string>(words: readonly Word[]): v.GenericSchema<Word> {
  return v.picklist(words, words.join(words.length > 2 ? ", " : " or "));
}

/** An object with these keys and no others. */
export function fields<Entries extends v.ObjectEntries>(entries: Entries): v.GenericSchema<Fields<Entries>> {
  const keys = Object.keys(entries).join(", ");
  const object = allowed(`an object with ${keys}`, isObject);
  return v.pipe(object, v.strictObject(entries, (issue) => expectedAt(entries, issue) ?? keys)) as v.GenericSchema<
    Fields<Entries>
  >;
}

/** The value that {@linkcode fields} accepts. */
export type Fields<Entries extends v.ObjectEntries> = v.InferInput<v.ObjectSchema<Entries, undefined>>;

/** An object with at least these keys. */
export function someFields<Entries extends v.ObjectEntries>(
  entries: Entries,
  expected: string,
): v.GenericSchema<Fields<Entries>> {
  return v.object(entries, (issue) => expectedAt(entries, issue) ?? expected);
}

function isObject(value: unknown): boolean {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** valibot blames a missing key on the object, but the key's own schema knows what belongs there. */
function expectedAt(entries: v.ObjectEntries, issue: Issue): string | undefined {
  const key = issue.path?.[0].key as string | undefined;
  if (key === undefined || !Object.hasOwn(entries, key)) return undefined;
  return v.safeParse(entries[key], undefined).issues?.[0].message;
}

export const GOAL = allowed<"minimize" | "maximize">(
  '"minimize" or "maximize"',
  (value) => value === "minimize" || value === "maximize",
);
export const LIMIT = allowed<number>("a number above 0", (value) => Number.isFinite(value) && (value as number) > 0);
export const SOLVERS = v.pipe(
  allowed<Record<string, string>>('entry files by name, as in { "main": "solver.ts" }', isObject),
  v.record(v.string(), v.string("the path of an entry file")),
);
export const SUBMISSION = allowed<string>(
  "a file name without its ending",
  (value) => typeof value === "string" && /^[^\\/]+$/.test(value),
);

/** The error for a `field` of `file` that holds `found`. */
export function badField(file: string, field: string, found: unknown, expected: string): UsageError {
  const text = found === undefined ? "missing" : JSON.stringify(found) ?? `a ${typeof found}`;
  return new UsageError(`${shown(file)}: ${field} is ${text}, expected ${expected}`);
}

/** Returns `value` itself, or throws a usage error that names the file, the field, what it holds and what is allowed. */
export function validated<T>(file: string, schema: v.GenericSchema<T>, value: unknown): T {
  const { issues } = v.safeParse(schema, value);
  if (!issues) return value as T;
  // A mistyped key comes first, as it also explains the key that is missing.
  const stray = issues.find(({ expected }) => expected === "never");
  const issue = stray ?? issues[0];
  const path = issue.path?.map(({ key }) => key) ?? [];
  if (typeof issue.input === "string" && (stray || issue.type === "picklist")) {
    const what = stray ? ["key", ...path.slice(0, -1)].join(" of ") : path.join(".");
    const { message } = unknownName(what, issue.input, issue.message.split(/, | or /));
    throw new UsageError(`${shown(file)}: ${message}`);
  }
  throw badField(file, path.join("."), issue.input, issue.message);
}
