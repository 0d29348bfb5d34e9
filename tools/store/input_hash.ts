import { digest } from "../base/digest.ts";

/**
 * What identifies a case: the SHA-256 of its decoded text, without blanks at the ends of lines and with one last line
 * feed. For a cleanly written file that is the file's own hash. It is part of the store's format.
 */
export function inputHash(input: string, variant?: string): string {
  const tidy = input.trimEnd().split("\n").map((line) => line.trimEnd()).join("\n") + "\n";
  return withVariant(digest(tidy), variant);
}

/** What identifies a case whose input also depends on a referee's `variant`. It is part of the store's format. */
export function withVariant(hash: string, variant?: string): string {
  return variant ? digest(`${hash} ${variant}`) : hash;
}
