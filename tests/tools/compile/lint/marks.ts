/** A comment that gives a part of the warning which its line should draw. */
export const MARKS = /(?<=\/\/! ).*/g;

/** For each line with a warning, its mark if the message has that, and else what went wrong. */
export function marked(source: string, warnings: { line: number; message: string }[]) {
  const lines = source.split("\n");
  return [...Map.groupBy(warnings, ({ line }) => line)].sort(([a], [b]) => a - b).map(([line, [{ message }]]) => {
    const [mark] = lines[line - 1].match(MARKS) ?? [];
    return mark && message.includes(mark) ? mark : `${lines[line - 1].trim()}: ${message}`;
  });
}
