const WIDTH = 100;

/** Breaks `text` into lines that fit after `indent` columns. */
export function wrapped(text: string, indent: number): string {
  const line = new RegExp(`\\S(.{0,${WIDTH - indent - 2}}\\S)?(?=\\s|$)|\\S+`, "g");
  return (text.replace(/\s+/g, " ").match(line) ?? []).join("\n" + " ".repeat(indent));
}

/** Terms and their meanings, in two columns. */
export function columns(entries: [string, string][]): string {
  const width = Math.max(...entries.map(([term]) => term.length));
  return entries.map(([term, meaning]) => `  ${term.padEnd(width)}  ${wrapped(meaning, width + 4)}`).join("\n");
}
