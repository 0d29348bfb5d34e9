const WIDTH = 100;

/** Breaks `text` into lines that fit after `indent` columns. */
export function wrapped(text: string, indent: number): string {
  const line = new RegExp(`\\S(.{0,${WIDTH - indent - 2}}\\S)?(?=\\s|$)|\\S+`, "g");
  return (text.replace(/\s+/g, " ").match(line) ?? []).join("\n" + " ".repeat(indent));
}

/** Terms and their meanings, in two columns. The first is at least `leastWidth` wide. */
export function columns(entries: [string, string][], leastWidth = 0): string {
  const width = Math.max(leastWidth, ...entries.map(([term]) => term.length));
  return entries.map(([term, meaning]) => `  ${term.padEnd(width)}  ${wrapped(meaning, width + 4)}`).join("\n");
}
