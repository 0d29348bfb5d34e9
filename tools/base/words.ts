/** Text for people to read. It needs nothing of Deno or Node, so a page may use it too. */
import { spelledOut } from "../../lib/rules/scanner.ts";

const QUOTED_CHARACTERS = 200;

/** Made at first use, since it loads the locale's data. */
let collator: Intl.Collator | undefined;

/** Orders `1`, `2`, `10` as a person would. */
export function naturalOrder(a: string, b: string): number {
  return (collator ??= new Intl.Collator("en", { numeric: true })).compare(a, b);
}

/** Text from a user or a program, made safe for one line of a terminal. */
export function printable(text: string): string {
  return text.replaceAll("\t", " ").replaceAll("\n", "\\n").replace(/\p{Cc}/gu, spelledOut);
}

/** `3 cases`, `1 case`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** One line of a program's text, safe for the terminal and at most `width` long. */
export function clipped(line: string, width: number): string {
  const text = printable(line.slice(0, width + 1));
  return text.length > width ? `${text.slice(0, width - 1).toWellFormed()}…` : text;
}

/** A program's lines, indented to follow a message. Each begins with its line break. */
export function quotedLines(lines: string[]): string {
  return lines.map((line) => `\n    ${clipped(line, QUOTED_CHARACTERS)}`).join("");
}
