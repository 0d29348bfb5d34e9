/** `node:os`. */
export const EOL = "\n";

export function platform(): string {
  return "linux";
}
