/** Long text, cut to fit a terminal. */
import { styled } from "../../base/terminal.ts";
import { clipped, counted } from "../../base/words.ts";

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
