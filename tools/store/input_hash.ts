import { digest } from "../base/digest.ts";

/**
 * What identifies a case: the SHA-256 of its decoded text, without blanks at the ends of lines and with one last line
 * feed. For a cleanly written file that is the file's own hash. It is part of the store's format.
 */
export function inputHash(input: string): string {
  return digest(input.trimEnd().split("\n").map((line) => line.trimEnd()).join("\n") + "\n");
}
