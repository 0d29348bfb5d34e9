/** The pattern of a number on the command line. It never ends in a point, so that `1..5` reads as a range. */
export const NUMBER: string = String.raw`-?(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?`;

/** Whether `text` is one decimal number. */
export function isNumber(text: string): boolean {
  return /^-?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text);
}

/** A score with no more digits than a reader can use. */
export function scoreText(score: number): string {
  return Number.isInteger(score) ? String(score) : String(Number(score.toPrecision(10)));
}

/** A share as a percentage. It reads 100.00% only if it is whole. */
export function percentText(share: number): string {
  return `${(share < 1 ? Math.min(100 * share, 99.99) : 100 * share).toFixed(2)}%`;
}
