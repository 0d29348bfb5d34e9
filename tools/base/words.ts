/** Text for people to read. It needs nothing of Deno or Node, so a page may use it too. */
import { spelledOut } from "../../lib/rules/scanner.ts";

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
