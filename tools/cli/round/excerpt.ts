/** Long text, cut to fit a terminal. */
import { styled } from "../../base/terminal.ts";
import { counted, printable } from "../../base/words.ts";

const WIDEST = 120;
const NARROWEST = 40;

/** The columns that a report may fill. */
export function reportWidth(): number {
  const columns = Deno.stdout.isTerminal() && Deno.consoleSize().columns || WIDEST;
  return Math.max(NARROWEST, Math.min(WIDEST, columns - 1));
}

/** The lines of a text, without the empty ones at its end. */
export function linesOf(text: string): string[] {
  const trimmed = text.trimEnd();
  return trimmed ? trimmed.split("\n") : [];
}

/** One line of a program's text, safe for the terminal and at most `width` long. */
export function clipped(line: string, width: number): string {
  const text = printable(line.slice(0, width + 1));
  return text.length > width ? `${text.slice(0, width - 1).toWellFormed()}…` : text;
}

/** What stands for lines that are left out. */
export function gap(count: number, where = ""): string {
  return styled("dim", `… ${counted(count, "more line")}${where && ` in ${where}`}`);
}

/** The first `head` and the last `tail` of `lines`. `where` is the file that has them all. */
export function excerpt(lines: string[], [head, tail]: number[], width: number, where?: string): string[] {
  const clip = (part: string[]): string[] => part.map((line) => clipped(line, width));
  const hidden = lines.length - head - tail;
  if (hidden <= 1) return clip(lines);
  return [...clip(lines.slice(0, head)), gap(hidden, where), ...clip(lines.slice(head + hidden))];
}
