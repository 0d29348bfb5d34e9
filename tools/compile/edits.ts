import { mask } from "./mask.ts";

/** Puts `text` in place of the characters from `start` up to `end`. */
export type Edit = [start: number, end: number, text: string];

/** Applies edits that do not overlap. */
export function applyEdits(source: string, edits: Edit[]): string {
  let edited = "";
  let done = 0;
  for (const [start, end, text] of edits.toSorted((a, b) => a[0] - b[0])) {
    edited += source.slice(done, start) + text;
    done = end;
  }
  return edited + source.slice(done);
}

/** Puts a value in place of each `import.meta.main`, and leaves everything else where it was. */
export function defineMain(source: string, value: boolean): string {
  const uses = [...mask(source).matchAll(/\bimport\.meta\??\.main\b/g)];
  return applyEdits(
    source,
    uses.map(({ index, 0: use }) => [index, index + use.length, `${value}`.padEnd(use.length)]),
  );
}
