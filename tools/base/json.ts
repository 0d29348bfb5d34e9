import { parse, type ParseError, printParseErrorCode } from "jsonc-parser";
import { UsageError } from "./errors.ts";
import { shown } from "./places.ts";
import { readText } from "./text.ts";

/** The object in a JSON file, which may have comments and trailing commas. */
export function readJson(path: string): Record<string, unknown> {
  const text = readText(path);
  const errors: ParseError[] = [];
  const value = parse(text, errors, { allowTrailingComma: true });
  if (errors.length > 0) {
    const line = text.slice(0, errors[0].offset).split("\n").length;
    const reason = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, " $&").toLowerCase();
    throw new UsageError(`${shown(path)}:${line}: not valid JSON: ${reason}`);
  }
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw new UsageError(`${shown(path)}:1: found ${JSON.stringify(value).slice(0, 40)}, expected an object`);
  }
  return value;
}
