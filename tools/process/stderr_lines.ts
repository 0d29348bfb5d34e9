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
  scale?: string;
}

/** The whole lines of `text` that are read after a run, and so must outlive the cutting of a long stderr. */
export function lastingLines(text: string): string[] {
  return text.match(/^\[(DATA|PARAM|PROGRESS)\] .*\n/gm) ?? [];
}

/** The last value of each `[DATA] key = value`. */
export function dataIn(stderr: string): Record<string, number | string> {
  const pairs = Array.from(stderr.matchAll(/^\[DATA\][ \t]+([^\s=]+)[ \t]*=[ \t]*(\S.*)$/gm), ([, key, rest]) => {
    const text = rest.trim();
    return [key, Number.isFinite(Number(text)) ? Number(text) : text];
  });
  return Object.fromEntries(pairs);
}

/** Each `[PARAM] name kind default low high [scale]`. */
export function parametersIn(stderr: string): DeclaredParameter[] {
  const lines = stderr.matchAll(/^\[PARAM\] (\w+) (int|float) (\S+) (\S+) (\S+)(?: (log|linear))?\s*$/gm);
  return Array.from(lines, ([, name, kind, ...words]) => {
    const [fallback, low, high] = words.map(Number);
    return { name, integer: kind === "int", fallback, low, high, scale: words[3] };
  });
}

/** What a line of `[PROGRESS] seconds value label` says; `undefined` for any other line. */
export function progressIn(line: string): { seconds: number; value: number; label: string } | undefined {
  const match = /^\[PROGRESS\] (\S+) (\S+) ?(.*)/.exec(line);
  return match ? { seconds: Number(match[1]), value: Number(match[2]), label: match[3] } : undefined;
}

/** `stderr` without its lines of progress, which are read from a chart. */
export function withoutProgress(stderr: string): string {
  return stderr.replace(/^\[PROGRESS\] .*\n/gm, "");
}

/** The lines that a program wrote for a person to read: without tagged lines, blank lines and colours. */
export function plainLines(stderr: string): string[] {
  return stripVTControlCharacters(stderr).split("\n").filter((line) => line.trim() && !TAGGED.test(line));
}
