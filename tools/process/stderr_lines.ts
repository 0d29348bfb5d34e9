/** The lines of a solver's stderr that are meant for Podium: `[DATA]`, `[PARAM]` and `[PROGRESS]`. */
import { stripVTControlCharacters } from "node:util";

const TAGGED = /^\[(DATA|PARAM|PROGRESS)\] /;

/** What a solver says of one of its parameters, under `PODIUM_DESCRIBE`. */
export interface DeclaredParameter {
  name: string;
  integer: boolean;
  fallback: number;
  low: number;
  high: number;
}

/** The whole lines of `text` that are read after a run, and so must outlive the cutting of a long stderr. */
export function lastingLines(text: string): string[] {
  return text.match(/^\[(DATA|PARAM)\] .*\n/gm) ?? [];
}

/** The last value of each `[DATA] key = value`. */
export function dataIn(stderr: string): Record<string, number | string> {
  const pairs = Array.from(stderr.matchAll(/^\[DATA\][ \t]+([^\s=]+)[ \t]*=[ \t]*(\S.*)$/gm), ([, key, rest]) => {
    const text = rest.trim();
    return [key, Number.isFinite(Number(text)) ? Number(text) : text];
  });
  return Object.fromEntries(pairs);
}

/** Each `[PARAM] name kind default low high`. */
export function parametersIn(stderr: string): DeclaredParameter[] {
  const lines = stderr.matchAll(/^\[PARAM\] (\w+) (int|float) (\S+) (\S+) (\S+)\s*$/gm);
  return Array.from(lines, ([, name, kind, ...numbers]) => {
    const [fallback, low, high] = numbers.map(Number);
    return { name, integer: kind === "int", fallback, low, high };
  });
}

/** What a line of `[PROGRESS] value label` says; `undefined` for any other line. */
export function progressIn(line: string): { value: number; label: string } | undefined {
  const match = /^\[PROGRESS\] (\S+) (.*)/.exec(line);
  return match ? { value: Number(match[1]), label: match[2] } : undefined;
}

/** The lines that a program wrote for a person to read: without tagged lines, blank lines and colours. */
export function plainLines(stderr: string): string[] {
  return stripVTControlCharacters(stderr).split("\n").filter((line) => line.trim() && !TAGGED.test(line));
}
