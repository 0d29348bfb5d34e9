// The standard input of every random program: values that no compiler can fold.
import type { Scope } from "./scope.ts";

const TOKENS = {
  whole: ["0", "1", "2", "7", "-3", "100", "-41", "65536", "998244353", "2147483647", "-2147483648", "123456789012"],
  fraction: ["0.5", "-2.25", "3.14159", "1e-3", "12345.678"],
  word: ["abc", "#.#..#", "Hello", "a,b,,c", "0110"],
};

export const INPUT: string = Object.values(TOKENS).map((line) => line.join(" ") + "\n").join("");

export const READ_INPUT = String.raw`const tokens = fs.readFileSync(0, "utf8").trim().split(/\s+/);`;

/** An expression for a token of the input, as a string. */
export function token(scope: Scope, kind: keyof typeof TOKENS): string {
  return `tokens[${Object.values(TOKENS).flat().indexOf(scope.dice.pick(TOKENS[kind]))}]`;
}
